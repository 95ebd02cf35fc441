// The keeper, under the names that the pages in this folder still use.

import { find, listOf } from "../kept/entries.ts";
import { allKept, isAllStored, keep, onKeptChange } from "../kept/keeper.ts";
import { solvedIn, withSolved } from "../kept/puzzles.ts";

export { keepInTab, keptInTab, readFromTab } from "../kept/tab.ts";

/** @type {(key: string) => string | null} */
export function readStored(key) {
  const [[kind, id], kept] = [key.split("."), allKept()];
  if (kind === "organiser") return find(kept, kind, id)?.token ?? null;
  if (kind !== "seat") return find(kept, "setting", key) ?? null;
  return (find(kept, "seat", id) ?? find(kept, "player", id))?.token ?? find(kept, "unconfirmed", id) ?? null;
}

/** @type {(key: string) => any[]} */
export function readList(key) {
  const [[kind, id], kept] = [key.split("."), allKept()];
  if (kind === "solved") return solvedIn(kept, id);
  if (kind === "streak") return Object.values(find(kept, kind, "daily") ?? {});
  if (kind === "ladder") return listOf(kept, "climb").map(({ id, value }) => ({ game: id, ...value }));
  return kind === "reviews" ? listOf(kept, "review").map(({ value }) => Object.values(value)) : [];
}

/** @type {(key: string, text: string) => boolean} */
export function store(key, text) {
  const [kind, id] = key.split(".");
  if (kind === "seat") keep("unconfirmed", id, text);
  else if (kind === "organiser") keep(kind, id, { token: text });
  else if (kind === "solved") keep(kind, id, JSON.parse(text).reduce(withSolved, "0"));
  else if (kind === "streak") keep(kind, "daily", { day: JSON.parse(text)[0], count: JSON.parse(text)[1] });
  else if (kind === "reviews") {
    const [[game, done, verdicts]] = JSON.parse(text);
    keep("review", "last", { game, done, verdicts });
  } else if (!["alerted", "counted"].includes(kind)) keep("setting", key, text);
  return isAllStored();
}

/** @param {string} key */
export const unstore = (key) => keep("setting", key, null);

/** @type {(key: string, onChange: () => void) => void} */
export function watchStored(key, onChange) {
  const read = () => JSON.stringify([readStored(key), readList(key), key === "games" && listOf(allKept(), "seat")]);
  let before = read();
  onKeptChange((_, own) => {
    const [was, now] = [before, read()];
    before = now;
    if (was !== now && own.length === 0) onChange();
  });
}
