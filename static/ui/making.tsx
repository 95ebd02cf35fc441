// Making a room or a tournament, on a server that may want a password for it.

import type { JSX } from "preact";
import type { Founded } from "../engine/calls.ts";
import { find } from "../kept/entries.ts";
import { keep, renew } from "../kept/keeper.ts";
import { newToken } from "../kept/seats.ts";
import { storedEntry } from "../kept/storage.ts";
import { errorCode, faultOf, request } from "../net/api.ts";
import { engineAtHand } from "../net/engine.ts";
import type { MadeRoom, Mode, NewRoom } from "../net/protocol.d.ts";
import { served } from "../net/site.ts";
import { faultText } from "../words/texts.ts";
import { goTo } from "./back.ts";
import { type ShellStore, useShell } from "./context.ts";
import { Problem } from "./controls.tsx";
import type { Order } from "./shell.ts";

/** The latest guess, which outlasts a failure that was not its fault. */
let guess: string | undefined;
/** Only its outcome is wanted. */
let latest: Order | undefined;

const isAlone = ({ mode = "online" }: Pick<NewRoom, "mode">): boolean => mode !== "online";

/** One thing is made at a time. But a game alone needs no network, so it takes the place of what waits for that. */
const mustWait = (making: Order | null, room: Pick<NewRoom, "mode">): boolean =>
  making !== null && (!isAlone(room) || (making.kind === "rooms" && isAlone(making.settings)));

/** Says whether it did. A game alone is played on the server only if this device cannot run it or keep it. */
async function makeOnDevice(room: NewRoom): Promise<boolean> {
  const engine = isAlone(room) ? await engineAtHand() : null;
  if (!engine?.keepsRooms) return false;
  // Local storage must work too, and may have been erased since the engine came.
  renew("engine", "build", served("build"));
  if (!storedEntry("engine.build")) return false;
  const made = await engine.call<Founded>("found", { room, token: newToken() }).catch((error) => {
    if (!["device_storage", "engine_failed"].includes(errorCode(error))) throw error;
  });
  if (!made) return false;
  keep("device", made.id, true);
  keep("seat", made.id, made.seat);
  keep("board", made.id, made.state);
  goTo(`r/${made.id}`);
  return true;
}

export async function make(
  { state, dispatch }: Pick<ShellStore, "state" | "dispatch">,
  order: Order,
  typed?: string,
): Promise<void> {
  if (mustWait(state.making, order.kind === "rooms" ? order.settings : {})) return;
  latest = order;
  dispatch({ type: "facts", facts: { making: order, unmade: null } });
  guess = typed ?? guess ?? find(state.kept, "setting", "password");
  const { game } = order.settings;
  const path = order.kind === "tournaments" && order.after ? `tournaments/${order.after}/next` : order.kind;
  try {
    if (order.kind === "rooms" && (await makeOnDevice({ ...order.settings, language: state.language }))) return;
    const asked = { ...order.settings, password: guess, language: state.language };
    const { id, token, watch_id, seats } = await request<MadeRoom>(path, asked);
    if (order !== latest) return;
    if (guess) keep("setting", "password", guess);
    if (order.kind === "rooms") {
      keep("seat", id, { token, game, seats, mode: order.settings.mode ?? "online", watch_id });
      goTo(`r/${id}`, { tokens: { seat: token } });
    } else {
      keep("organiser", id, { token, game, watch_id });
      goTo(`t/${id}`, { tokens: { organiser: token } });
    }
  } catch (error) {
    if (order !== latest) return;
    const fault = faultOf(error);
    const needsPassword = fault.code === "bad_password";
    dispatch({ type: "facts", facts: { making: null, unmade: needsPassword ? null : { fault, game } } });
    if (!needsPassword) return;
    guess = undefined;
    keep("setting", "password", null);
    dispatch({ type: "open", sheet: { kind: "password", order, wasWrong: typed !== undefined } });
  }
}

interface Making {
  /** Each goes to what it has made. */
  makeRoom(settings: NewRoom): void;
  makeTournament<Settings extends { game: string }>(settings: Settings, after?: string): void;
  isBusy: boolean;
  isBusyFor(mode: Mode): boolean;
}

export function useMaking(): Making {
  const [state, dispatch] = useShell();
  return {
    makeRoom: (settings) => make({ state, dispatch }, { kind: "rooms", settings }),
    makeTournament: (settings, after) => make({ state, dispatch }, { kind: "tournaments", settings, after }),
    isBusy: state.making !== null,
    isBusyFor: (mode) => mustWait(state.making, { mode }),
  };
}

/** Why a room or a tournament of this game was not made. */
export function MakingProblem({ game }: { game: string }): JSX.Element {
  const [{ unmade }] = useShell();
  return <Problem text={unmade?.game === game && faultText(unmade.fault, game)} />;
}
