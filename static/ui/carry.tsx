// The one way to take all that this browser keeps to another device, or to bring it from one.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isOnDevice } from "../kept/device.ts";
import { listedGames } from "../kept/seats.ts";
import { dropFromTab } from "../kept/tab.ts";
import { carried, receive, send } from "../kept/transfer.ts";
import { errorCode } from "../net/api.ts";
import { persist } from "../net/retry.ts";
import { roomIdHere, served } from "../net/site.ts";
import { errorText, t } from "../words/texts.ts";
import { goTo } from "./back.ts";
import { type ShellStore, useShell } from "./context.ts";
import { Button, Field, Form, Problem } from "./controls.tsx";
import { Handover } from "./handover.tsx";
import { QrCode, ShareLink } from "./share.tsx";
import { Sheet } from "./sheet.tsx";
import { type Shell, topSheet } from "./shell.ts";

/** The server holds a copy for an hour, so a sheet that stays open gets a new link before that. */
const RENEWAL_MS = 45 * 60_000;

const ARRIVAL_TEXTS: Record<string, string> = { not_found: "carry.expired", clash: "carry.clash" };

/** Those that are still on this device. */
export const gamesToCarry = ({ kept }: Pick<Shell, "kept">): string[] =>
  listedGames(kept).flatMap(({ id }) => (isOnDevice(kept, id) ? [id] : []));

/** The link waits for them, until each has been tried. */
const awaitsHandover = (state: Pick<Shell, "kept" | "handover">): boolean =>
  gamesToCarry(state).length > 0 && !state.handover?.hasTriedAll;

export function followTransfers(store: ShellStore): void {
  const { dispatch } = store;
  let openedAt = store.state.now;
  store.listen((event, { now }) => {
    if (event.type === "open" && event.sheet.kind === "carry") openedAt = now;
  });
  store.watch(
    (state) =>
      topSheet(state)?.kind === "carry" &&
      !awaitsHandover(state) && {
        values: carried(state.kept).map(({ id, value }) => [id, value]),
        renewals: Math.floor((state.now - openedAt) / RENEWAL_MS),
      },
    async ({ values }, signal) => {
      dispatch({ type: "facts", facts: { departure: null } });
      if (values.length === 0) return;
      const onFailure = (error: unknown): void =>
        dispatch({ type: "facts", facts: { departure: { problem: errorCode(error) } } });
      const key = await persist(() => send(store.state.kept), { signal, onFailure });
      dispatch({ type: "facts", facts: { departure: { key } } });
    },
  );

  store.watch(
    ({ arrivalKey }) => arrivalKey,
    async (given, signal) => {
      const key = given.match(/^[0-9a-f]{32}/)?.[0];
      let told = "";
      const tell = (problem: string): void => {
        if (problem !== told) dispatch({ type: "open", sheet: { kind: "arrival", problem } });
        told = problem;
      };
      const onFailure = (error: unknown): void => tell(errorCode(error));
      if (!key) tell("not_found");
      else {
        const arrival = persist(() => receive(key), { signal, onFailure });
        await arrival.then(
          (hasClash) => (hasClash ? tell("clash") : dispatch({ type: "close", kind: "arrival" })),
          console.warn,
        );
      }
      if (signal.aborted) return;
      dropFromTab("games");
      dispatch({ type: "facts", facts: { arrivalKey: null } });
    },
  );
}

export function CarryButton({ look }: { look?: string }): JSX.Element {
  const [, dispatch] = useShell();
  return (
    <Button look={look} action="carry" onPress={() => dispatch({ type: "open", sheet: { kind: "carry" } })}>
      {t("carry.name")}
    </Button>
  );
}

/** For an installed app, which has no address bar. It takes the link of a game or a tournament too. */
function PasteForm(): JSX.Element {
  const [, dispatch] = useShell();
  const [isWrong, setWrong] = useState(false);
  const open = (text: string): void => {
    const path = text.match(/\b[rt]\/[0-9a-f]{32}(#[\w=&]+)?|#games=\w+/)?.[0];
    setWrong(!path);
    if (!path) return;
    dispatch({ type: "close_all" });
    goTo(path);
  };
  return (
    <Form onSubmit={(typed) => open(typed("link"))}>
      <Field label={t("carry.paste")}>
        <input name="link" required autocomplete="off" inputMode="url" />
      </Field>
      <Button type="submit">{t("carry.go")}</Button>
      <Problem text={isWrong && t("carry.not_a_link")} />
    </Form>
  );
}

export function CarrySheet(): JSX.Element {
  const [state] = useShell();
  const { kept, departure } = state;
  // From a room or a tournament, the other device opens at it.
  const page =
    served("page") === "room" && !isOnDevice(kept, roomIdHere())
      ? `r/${roomIdHere()}`
      : (location.pathname.match(/\bt\/[0-9a-f]{32}$/)?.[0] ?? "");
  const path = !awaitsHandover(state) && departure && "key" in departure && `${page}#games=${departure.key}`;
  const staying = gamesToCarry(state);
  const hasNoGames = staying.length === 0 && carried(kept).every(({ kind }) => kind === "setting");
  const waiting = departure && "problem" in departure ? errorText(departure.problem) : t("link.connecting");
  return (
    <Sheet look="carry" heading={t("carry.name")}>
      {hasNoGames && <p>{t("carry.how")}</p>}
      {staying.length > 0 && <Handover />}
      {path ? (
        <>
          <p class="advice">{t("carry.about")}</p>
          <QrCode path={path} />
          <ShareLink kind="carry" path={path} />
        </>
      ) : (
        staying.length === 0 && carried(kept).length > 0 && <p role="status">{waiting}</p>
      )}
      <PasteForm />
    </Sheet>
  );
}

export function ArrivalSheet({ problem }: { problem: string }): JSX.Element {
  return (
    <Sheet look="arrival" heading={t("carry.name")}>
      <p>{problem in ARRIVAL_TEXTS ? t(ARRIVAL_TEXTS[problem]) : errorText(problem)}</p>
    </Sheet>
  );
}
