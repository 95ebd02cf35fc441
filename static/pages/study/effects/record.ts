// Opening a record that the reader has pasted or chosen.

import { studyOf, writeLink } from "../../../moves/link.ts";
import { faultOf } from "../../../net/api.ts";
import { ask } from "../../../net/ask.ts";
import type { NamedList } from "../../../net/protocol.d.ts";
import { Refusal } from "../../../net/refusal.ts";
import { goTo } from "../../../ui/back.ts";
import type { StudyStore } from "../state/page.ts";

/** The server's limit. It may hang up on a larger body, which would look like a dead network. */
const MOST_BYTES = 512 * 1024;

/** The bytes go as they are, since their reader goes by a byte order mark. */
async function read(bytes: Blob): Promise<NamedList> {
  if (bytes.size > MOST_BYTES) throw new Refusal({ code: "invalid_record", reason: "too_long", message: "" });
  return ask("records", bytes);
}

export function followRecords(store: StudyStore): void {
  const isWanted = (): boolean => store.state.sheets.some(({ kind }) => kind === "record");
  store.listen(async (event, { games }) => {
    if (event.type !== "record" || !games) return;
    try {
      const record = await read(event.file);
      if (!isWanted()) return;
      const link = writeLink(studyOf(games.find(({ name }) => name === record.game) ?? games[0], record));
      store.dispatch({ type: "doubted", doubts: { link, warnings: record.warnings } });
      store.dispatch({ type: "close_all" });
      goTo(`study${link}`);
    } catch (error) {
      if (isWanted()) store.dispatch({ type: "open", sheet: { kind: "record", fault: faultOf(error) } });
    }
  });
}
