// Moves games from this device to the server, for as long as a sheet is open whose link would lead to them.

import type { JSX } from "preact";
import { leaveDevice } from "../kept/device.ts";
import { find } from "../kept/entries.ts";
import { keep } from "../kept/keeper.ts";
import { errorCode, request } from "../net/api.ts";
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
  try {
    const sent = await engine.call<{ request: { room: NewRoom }; version: number }>("handover", { id });
    sent.request.room.password = password;
    await request("handovers", new Blob([JSON.stringify(sent.request)]));
    const isWhole = await engine.call("remove", { id, version: sent.version });
    if (!isWhole) throw new Refusal({ code: "busy", message: "A move was made meanwhile" });
  } catch (error) {
    // Another tab has done it.
    if (errorCode(error) !== "room_not_found") throw error;
  }
  leaveDevice(id);
}

/** `wanted` gives the games on this device that should be on the server. */
export function followHandovers(store: ShellStore, wanted: () => string[]): void {
  const tell = (handover: Shell["handover"]): void => store.dispatch({ type: "facts", facts: { handover } });
  store.watch(
    ({ kept }) => wanted().length > 0 && { ids: wanted().sort(), password: find(kept, "setting", "password") },
    async ({ ids, password }, signal) => {
      signal.addEventListener("abort", () => tell(null));
      let problem = "";
      const onFailure = (error: unknown): void => {
        problem = errorCode(error);
        if (problem !== "busy") tell({ problem, isFinal: false });
      };
      // The first that works changes what is wanted, and so ends this.
      for (const id of ids) {
        await persist(() => handOver(id, password), { signal, onFailure }).catch(() => {});
        if (signal.aborted || problem === "bad_password") break;
      }
      if (!signal.aborted) tell({ problem, isFinal: true });
    },
  );
}

/** What a sheet says while games that it is about are still on this device. */
export function Handover(): JSX.Element {
  const [{ handover, kept }] = useShell();
  if (handover?.problem === "bad_password") {
    const wasWrong = Boolean(find(kept, "setting", "password"));
    const tryIt = (typed: string): void => keep("setting", "password", typed);
    return <PasswordForm why={t("handover.password")} label={t("share.send")} wasWrong={wasWrong} onSubmit={tryIt} />;
  }
  return (
    <div class="handover">
      <p role="status">{t(handover ? "handover.stays" : "handover.going")}</p>
      <Problem text={handover && errorText(handover.problem)} />
    </div>
  );
}
