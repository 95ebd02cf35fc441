// The page comes with one game's looks and words. A rematch can bring another game, and those of all are then fetched.

import { persist } from "../../../net/retry.ts";
import { assetUrl } from "../../../net/site.ts";
import { addTexts, keysEndingIn } from "../../../words/texts.ts";
import { hasLooks } from "../state/past.ts";
import type { RoomStore } from "./link.ts";

/** The moments that can have a tip. A game has one for those that it has the text `game.GAME.tip.NAME` for. */
const TIPS = ["start", "tuzdyk", "capture", "four", "extra_turn", "relay", "must_feed"];

export const tipNames = (): string[] =>
  TIPS.flatMap((name) => keysEndingIn(`.tip.${name}`).map((key) => `${key.split(".")[1]}.${name}`));

const addStyles = (): Promise<unknown> =>
  new Promise((onload, onerror) => {
    const link = { rel: "stylesheet", href: assetUrl("css/games/all.css"), onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  });

export function followLooks(store: RoomStore): void {
  store.watch(
    (room) => {
      const games = [room.state?.game, room.state?.offer?.setup?.game, room.list?.tree.start.game];
      return games.some((game) => game && !hasLooks(room, game)) && room.language;
    },
    async (_, signal) => {
      // A language that is chosen from now on comes with all of them.
      document.documentElement.dataset.games = "all";
      await Promise.all([persist(addStyles, { signal }), addTexts("games/all")]);
      if (!signal.aborted) store.dispatch({ type: "looks", tipNames: tipNames() });
    },
  );
}
