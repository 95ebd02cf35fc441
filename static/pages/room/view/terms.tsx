import type { JSX } from "preact";
import type { State } from "../../../net/protocol.d.ts";
import { hasText, t } from "../../../words/texts.ts";
import { useRoom } from "./context.ts";

/** The options that say how a game starts, which a set-up position overrules. */
const OF_THE_START = ["seeds", "start"];

function termsOf({ options, changed_options, set_up, clock }: State): string[] {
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
  const time = clock ? t("rule.clock", { minutes: clock.minutes, increment: clock.increment }) : "";
  return [set_up ? t("rule.set_up") : "", ...rules, time].filter(Boolean);
}

/** How this game differs from the usual one, which a player should know before they sit down. */
export function Terms(): JSX.Element | null {
  const [{ state }] = useRoom();
  const terms = termsOf(state);
  return terms.length > 0 ? <p class="rules">{terms.join(" ")}</p> : null;
}
