// The ways into and out of the analysis board: a record, a link, and a game.

/** @import { Viewer } from "../moves/viewer.js" */
/** @import { ErrorBody, Game, NamedList, Side, Warning } from "../protocol.js" */
/** @import { Study } from "./link.js" */

import { Refusal, request } from "../api.js";
import { SIDES } from "../board/position.js";
import { button, openSheet, problemLine, segments } from "../controls.js";
import { el } from "../dom.js";
import { modeButtons } from "../home/modes.js";
import { clockField } from "../home/options.js";
import { written } from "../moves/boards.js";
import { pathTo } from "../moves/tree.js";
import { nameField } from "../name.js";
import { refusalText } from "../problem.js";
import { ShareLink } from "../share-link.js";
import { readFromTab } from "../storage.js";
import { hasText, t } from "../texts.js";
import { sideLabel } from "../words/notation.js";
import { goTo } from "./address.js";
import { studyOf, writeLink } from "./link.js";

/** The server's limit. It may hang up on a larger body, which would look like a dead network. */
const MOST_BYTES = 512 * 1024;
/** A longer link holds only the present line, from the start of its round. */
const SHORT_LINK = 500;

/** @param {ErrorBody} fault */
function faultWords({ reason, line, move, text }) {
  const key = `record.fault.${reason}`;
  const why = t(hasText(key) ? key : "error.invalid_record");
  const place = [line && t("record.line", { line }), move && t("record.move", { move })].filter(Boolean).join(", ");
  return [place ? `${place}: ${why} ` : `${why} `, el("code", { dir: "auto" }, text ?? "")];
}

/** What was doubted in the record that this entry of the history opened. */
export function warningList() {
  /** @type {Warning[]} */
  const warnings = JSON.parse(readFromTab("warnings") ?? "[]");
  const lines = warnings.map(({ reason, text }) =>
    el("li", {}, t(`record.doubt.${reason}`), " ", el("code", { dir: "auto" }, text)),
  );
  return el("ul", { class: "advice warnings", hidden: lines.length === 0 }, ...lines);
}

/** @param {Game[]} games */
export function openRecordSheet(games) {
  const problem = problemLine();
  const text = el("textarea", { name: "record", rows: 6, spellcheck: "false", autocapitalize: "off" });
  const picker = el("input", { type: "file", hidden: true });

  /** @param {Blob} bytes they go as they are, since a byte order mark is the server's to read */
  async function open(bytes) {
    if (bytes.size > MOST_BYTES) return problem.replaceChildren(t("record.fault.too_long"));
    try {
      /** @type {NamedList} */
      const { game, options, position, moves, result, names, warnings } = await request("records", bytes);
      if (!sheet.open) return;
      sheet.close();
      const study = studyOf(games.find(({ name }) => name === game) ?? games[0], options, position, moves, result);
      goTo(writeLink({ ...study, names }), JSON.stringify(warnings));
    } catch (error) {
      const isOfRecord = error instanceof Refusal && error.fault.reason;
      problem.replaceChildren(...(isOfRecord ? faultWords(error.fault) : [refusalText(error)]));
    }
  }

  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    // Or the same file, once mended, could not be chosen again.
    picker.value = "";
    if (file) open(file);
  });
  const paste = button(
    { class: "button primary", "data-action": "open" },
    () => open(new Blob([text.value])),
    t("record.open"),
  );
  const file = button({ "data-action": "file" }, () => picker.click(), t("record.file"));
  const field = el("label", { class: "field" }, el("span", {}, t("record.paste")), text);
  const sheet = openSheet(
    "record",
    t("study.record"),
    field,
    problem,
    el("div", { class: "ways" }, paste, file),
    picker,
  );
}

/**
 * @param {Study} study
 * @param {Viewer} viewer
 */
export async function openLinkSheet(study, { tree, cursor, boards }) {
  let fragment = writeLink(study, cursor);
  if (fragment.length > SHORT_LINK) {
    const whole = { ...tree.start, path: pathTo(tree, cursor) };
    const { options, position, path } = await boards.lineTo(cursor).catch(() => whole);
    const part = studyOf(
      study.game,
      options,
      position,
      path.map((id) => tree.nodes[id]),
    );
    fragment = writeLink({ ...part, names: study.names }, Math.min(path.length, part.tree.length));
  }
  const link = new ShareLink("position", `study${fragment}`);
  openSheet("position", t("share.position"), link.element);
  link.check();
}

/** @param {Viewer} viewer */
export async function openPlaySheet({ tree, cursor, boards, ply }) {
  const line = await boards
    .requestFor(cursor)
    .catch(() => ({ ...tree.start, moves: written(tree, pathTo(tree, cursor)) }));
  const [clock, problem] = [clockField(), problemLine()];
  let side = ply?.board.turn ?? "south";
  const sides = SIDES.map((one) => ({ value: one, label: sideLabel(one) }));
  const choice = segments(t("study.side"), sides, side, (chosen) => {
    side = /** @type {Side} */ (chosen);
  });
  const options = el(
    "details",
    {},
    el("summary", {}, t("home.options")),
    el("div", { class: "folded" }, clock.element, nameField()),
  );
  const modes = modeButtons(() => ({ ...line, side, clock: clock.value() }), problem);
  const sheet = openSheet("setup", t("study.play"), choice, options, modes, problem);
  // The Back button can bring the page back just as it was left.
  addEventListener("pagehide", () => sheet.close(), { once: true });
}
