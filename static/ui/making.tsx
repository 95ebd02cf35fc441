// Making a room or a tournament, on a server that may want a password for it.

import type { JSX } from "preact";
import { find } from "../kept/entries.ts";
import { keep } from "../kept/keeper.ts";
import { faultOf, request } from "../net/api.ts";
import type { MadeRoom, NewRoom } from "../net/protocol.d.ts";
import { errorText, faultText, t } from "../words/texts.ts";
import { goTo } from "./back.ts";
import { type ShellStore, useShell } from "./context.ts";
import { Button, Field, Form, Problem } from "./controls.tsx";
import { Sheet } from "./sheet.tsx";
import type { Order } from "./shell.ts";

/** The latest guess, which outlasts a failure that was not its fault. */
let guess: string | undefined;

async function make(
  { state, dispatch }: Pick<ShellStore, "state" | "dispatch">,
  order: Order,
  typed?: string,
): Promise<void> {
  if (state.making === "busy") return;
  dispatch({ type: "facts", facts: { making: "busy" } });
  guess = typed ?? guess ?? find(state.kept, "setting", "password");
  const { game } = order.settings;
  try {
    const asked = { ...order.settings, password: guess, language: state.language };
    const { id, token, watch_id, seats } = await request<MadeRoom>(order.kind, asked);
    if (guess) keep("setting", "password", guess);
    if (order.kind === "rooms") {
      keep("seat", id, { token, game, seats, mode: order.settings.mode ?? "online", watch_id });
      goTo(`r/${id}`, { tokens: { seat: token } });
    } else {
      keep("organiser", id, { token, game, watch_id });
      goTo(`t/${id}`, { tokens: { organiser: token } });
    }
  } catch (error) {
    const fault = faultOf(error);
    const needsPassword = fault.code === "bad_password";
    dispatch({ type: "facts", facts: { making: needsPassword ? null : { fault, game } } });
    if (!needsPassword) return;
    guess = undefined;
    keep("setting", "password", null);
    dispatch({ type: "open", sheet: { kind: "password", order, wasWrong: typed !== undefined } });
  }
}

interface Making {
  /** Each goes to what it has made. A second is not made meanwhile. */
  makeRoom(settings: NewRoom): void;
  makeTournament<Settings extends { game: string }>(settings: Settings): void;
  isBusy: boolean;
}

export function useMaking(): Making {
  const [state, dispatch] = useShell();
  return {
    makeRoom: (settings) => make({ state, dispatch }, { kind: "rooms", settings }),
    makeTournament: (settings) => make({ state, dispatch }, { kind: "tournaments", settings }),
    isBusy: state.making === "busy",
  };
}

/** Why a room or a tournament of this game was not made. */
export function MakingProblem({ game }: { game: string }): JSX.Element {
  const [{ making }] = useShell();
  return <Problem text={making !== "busy" && making?.game === game && faultText(making.fault, game)} />;
}

export function PasswordSheet({ order, wasWrong }: { order: Order; wasWrong: boolean }): JSX.Element {
  const [state, dispatch] = useShell();
  const submit = (typed: (name: string) => string): void => {
    dispatch({ type: "close" });
    make({ state, dispatch }, order, typed("password"));
  };
  return (
    <Sheet look="password" heading={t("room.new_game")}>
      <Form onSubmit={submit}>
        <p id="password-note" class={wasWrong ? "problem" : ""} role={wasWrong ? "alert" : undefined}>
          {wasWrong ? errorText("bad_password") : t("password.why")}
        </p>
        <Field label={t("password.label")}>
          <input
            type="password"
            name="password"
            autocomplete="current-password"
            required
            autofocus
            aria-invalid={wasWrong}
            aria-describedby="password-note"
          />
        </Field>
        <Button type="submit" look="primary">
          {t("room.sit")}
        </Button>
      </Form>
    </Sheet>
  );
}
