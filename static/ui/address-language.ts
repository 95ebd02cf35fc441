import { find } from "../kept/entries.ts";
import { allKept, keep } from "../kept/keeper.ts";
import { addressLanguage, findableUrl, rankedLanguages } from "../words/languages.ts";
import type { Shell } from "./shell.ts";
import type { Store } from "./store.ts";

/**
 * Someone who starts a game from a page such as `/es/rules/kalah`, or goes on to a puzzle, expects that in Spanish too.
 * Reading changes nothing, and a language that they chose for themselves stays.
 */
export function followAddressLanguage<Event>(store: Store<Pick<Shell, "making">, Event>): void {
  const language = addressLanguage();
  if (!language || language === rankedLanguages(undefined)[0]) return;
  const adopt = (): void => {
    if (!find(allKept(), "setting", "language")) keep("setting", "language", language);
  };
  store.watch(({ making }) => making !== null, adopt);
  addEventListener("click", ({ target }) => {
    const link = (target as Element).closest("a");
    if (link && !link.href.startsWith(findableUrl(""))) adopt();
  });
}
