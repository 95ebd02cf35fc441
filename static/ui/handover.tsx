// Moves games from this device to the server, for as long as a sheet is open whose link would lead to them.

import type { JSX } from "preact";
import { isOnDevice, leaveDevice } from "../kept/device.ts";
import { find } from "../kept/entries.ts";
import { allKept, keep } from "../kept/keeper.ts";
import { errorCode, request } from "../net/api.ts";
import { deleteCopy } from "../net/copy.ts";
import { startEngine } from "../net/engine.ts";
import type { NewRoom } from "../net/protocol.d.ts";
import { Refusal } from "../net/refusal.ts";
import { persist } from "../net/retry.ts";
import { errorText, t } from "../words/texts.ts";
import { type ShellStore, useShell } from "./context.ts";
import { Problem } from "./controls.tsx";
import { PasswordForm } from "./password.tsx";
import type { Shell } from "./shell.ts";

/** The game can be played on here until the server has all of it, so a failure at any point costs nothing. */
async function handOver(id: string, password?: string): Promise<void> {
  const engine = await startEngine();
  const [before, seat] = [find(allKept(), "device", id), find(allKept(), "seat", id)];
  if (!before || !seat) return;
  try {
    const sent = await engine.call<{ request: { room: NewRoom }; version: number }>("handover", { id });
    sent.request.room.password = password;
    if (isOnDevice(allKept(), id)) keep("device", id, "sent");
    await request("handovers", new Blob([JSON.stringify(sent.request)]));
    if (password) keep("setting", "password", password);
    const isWhole = await engine.call("remove", { id, version: sent.version });
    if (!isWhole) throw new Refusal({ code: "busy", message: "A move was made meanwhile" });
  } catch (error) {
    const code = errorCode(error);
    if (code === "not_allowed" && isOnDevice(allKept(), id)) {
      // With no try before this one, the room there is no copy of ours, as when a browser is restored from a backup.
      keep("device", id, before);
      if (before === "sent") {
        await deleteCopy(id, seat.token);
        throw new Refusal({ code: "busy", message: "The clock of an earlier copy had run out" });
      }
    }
    // Another tab has done it.
    if (code !== "room_not_found") throw error;
  }
  leaveDevice(id);
}

/** `wanted` gives the games on this device that should be on the server. */
export function followHandovers(store: ShellStore, wanted: () => string[]): void {
  const tell = (facts: Partial<Pick<Shell, "handover" | "guess">>): void => store.dispatch({ type: "facts", facts });
  store.watch(
    () => wanted().length === 0,
    () => tell({ handover: null, guess: null }),
  );
  store.watch(
    ({ guess }) => wanted().length > 0 && { ids: wanted().sort(), guess },
    ({ ids, guess }, signal) => {
      let hasTriedAll = false;
      // The first that works changes what is wanted, and so ends this. One that fails does not hold up the others.
      async function tryAll(): Promise<void> {
        let failure: unknown;
        for (const id of ids) {
          const password = guess?.password ?? find(allKept(), "setting", "password");
          await handOver(id, password).catch((error) => {
            failure = error;
          });
          const problem = errorCode(failure);
          if (signal.aborted) return;
          if (problem === "busy") continue;
          hasTriedAll ||= problem === "bad_password" || id === ids[ids.length - 1];
          tell({ handover: { problem, hasTriedAll, wasGuessed: guess !== null } });
          if (problem === "bad_password") break;
        }
        throw failure;
      }
      return persist(tryAll, { signal });
    },
  );
}

/** What a sheet says while games that it is about are still on this device. */
export function Handover(): JSX.Element {
  const [{ handover, guess }, dispatch] = useShell();
  if (handover?.problem === "bad_password") {
    const tryIt = (password: string): void =>
      dispatch({ type: "facts", facts: { guess: { password, count: (guess?.count ?? 0) + 1 } } });
    const why = t("handover.password");
    return <PasswordForm why={why} label={t("share.send")} wasWrong={handover.wasGuessed} onSubmit={tryIt} />;
  }
  return (
    <div class="handover">
      <p role="status">{t(handover ? "handover.stays" : "handover.going")}</p>
      <Problem text={handover && errorText(handover.problem)} />
    </div>
  );
}
