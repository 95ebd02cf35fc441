/** @import { Happening } from "../protocol.js" */
/** @import { Reader } from "../words/voice.js" */

import { button } from "../controls.js";
import { el } from "../dom.js";
import { t, timeAgo } from "../texts.js";
import { scoreText } from "../words/story.js";
import { sayOf } from "../words/voice.js";

/** As many as fit over the board of a phone on its side. */
const MOST_LINES = 5;

/**
 * @param {Happening} happening
 * @param {Reader} reader
 */
function sentence(happening, reader) {
  switch (happening.kind) {
    case "joined":
    case "moves":
      return sayOf(`recap.${happening.kind}`, happening.side, reader, {
        count: "count" in happening ? happening.count : 1,
      });
    case "round":
      return t("recap.round", { round: happening.round, score: scoreText(happening.seeds, reader) });
    case "declined":
      return t(`recap.declined.${happening.offer}`);
    default:
      return t(`recap.${happening.kind}`);
  }
}

/**
 * The card that tells someone who comes back what the board alone cannot. Moves need none.
 * @param {Happening[]} happenings
 * @param {Reader} reader
 * @param {() => void} onRead
 */
export function recapCard(happenings, reader, onRead) {
  const weighty = happenings.filter(({ kind }) => ["round", "declined", "takeback", "rematch"].includes(kind));
  if (weighty.length === 0) return [];
  const lines = (happenings.length > MOST_LINES ? weighty.slice(-MOST_LINES) : happenings).map((happening) =>
    el("li", {}, sentence(happening, reader), " ", el("small", {}, timeAgo(happening.time))),
  );
  return [
    el("strong", {}, t("recap.heading")),
    el("ul", {}, ...lines),
    button({ "data-action": "read" }, onRead, t("news.ok")),
  ];
}
