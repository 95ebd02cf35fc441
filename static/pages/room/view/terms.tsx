import type { JSX } from "preact";
import { opposite } from "../../../board/position.ts";
import type { State } from "../../../net/protocol.d.ts";
import { hasText, t } from "../../../words/texts.ts";
import { type Reader, sayOf } from "../../../words/voice.ts";
import { canSit, readerOf } from "../state/heard.ts";
import { useRoom } from "./context.ts";

/** The options that say how a game starts, which a set-up position overrules. */
const OF_THE_START = ["seeds", "start"];

function clockText({ clock }: State): string {
  if (!clock) return "";
  return "days" in clock
    ? t("rule.days", { count: clock.days })
    : t("rule.clock", { minutes: clock.minutes, increment: clock.increment });
}

function termsOf(state: State, reader: Reader): string[] {
  const { options, changed_options, set_up, head_start } = state;
  // The heading gives the number of rounds. A match with no limit can take hours, which is worth a warning.
  const names = Object.keys(options).filter((name) =>
    name === "rounds" ? options[name] === null : changed_options.includes(name),
  );
  const rules = names
    .filter((name) => !set_up || !OF_THE_START.includes(name))
    .map((name) => {
      const value = options[name];
      const key = `rule.${name}.${typeof value === "number" ? "count" : value}`;
      return hasText(key) ? t(key, { count: Number(value) }) : "";
    });
  const headStart = head_start ? sayOf("rule.head_start", head_start.side, reader, { count: head_start.seeds }) : "";
  return [headStart, set_up ? t("rule.set_up") : "", ...rules, clockText(state)].filter(Boolean);
}

/** How this game differs from the usual one, which a player should know before they sit down. */
export function Terms(): JSX.Element | null {
  const [room] = useRoom();
  // Whoever is invited reads them as they would be in the free seat.
  const seats = canSit(room) ? [opposite(room.state.maker)] : room.seats;
  const terms = termsOf(room.state, { ...readerOf(room), seats });
  return terms.length > 0 ? <p class="rules">{terms.join(" ")}</p> : null;
}
