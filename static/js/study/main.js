/** @import { Game, NumberedList } from "../protocol.js" */
/** @import { Reader } from "../words/voice.js" */
/** @import { Study } from "./link.js" */

import { errorCode, fetchState, listGames, Refusal, request } from "../api.js";
import { button, problemLine } from "../controls.js";
import { el, KEYBOARD_FOCUS, setText, showPage } from "../dom.js";
import { keptGames } from "../kept-games.js";
import { written } from "../moves/boards.js";
import { pathTo } from "../moves/tree.js";
import { startPage } from "../page.js";
import { refusalText } from "../problem.js";
import { persist } from "../retry.js";
import { roomUrl } from "../site.js";
import { addTexts, fetchTexts, t } from "../texts.js";
import { followAddress } from "./address.js";
import { Analysis } from "./analysis.js";
import { Editor } from "./editor.js";
import { addLines, readLink, studyOf } from "./link.js";
import { openRecordSheet } from "./sheets.js";

/** Counts addresses, so that a slow one cannot overrule a later one. */
let opened = 0;

startPage(async () => {
  const { lang } = document.documentElement;
  const [texts, problem] = [fetchTexts(`study/${lang}`), problemLine()];
  showPage(problem);
  const games = await persist(listGames, (error) => setText(problem, refusalText(error)));
  addTexts(lang, await texts);
  document.title = t("study.title");
  followAddress(async function show() {
    const [mine, hadFocus] = [++opened, document.querySelector(KEYBOARD_FOCUS)];
    showPage(el("p", { class: "quiet connecting" }, t("link.connecting")));
    const screen = await screenFor(new URLSearchParams(location.hash.slice(1)), games).catch((error) =>
      failure(refusalText(error), button({}, show, t("study.retry"))),
    );
    if (mine !== opened) return;
    showPage(screen());
    scrollTo(0, 0);
    const pit = document.querySelector(".pit");
    if (hadFocus && pit instanceof HTMLElement && document.activeElement === document.body) pit.focus();
  });
});

/**
 * @param {string} text
 * @param {...Node} ways
 */
function failure(text, ...ways) {
  const fresh = el("a", { class: "button", href: "#" }, t("study.fresh"));
  return () => el("section", { class: "gone" }, el("h1", {}, text), ...ways, fresh);
}

/**
 * @param {URLSearchParams} link
 * @param {Game[]} games
 * @returns {Promise<() => HTMLElement>}
 */
async function screenFor(link, games) {
  const id = link.get("room");
  if (id) return roomScreen(id, link, games);
  const study = readLink(link, games);
  if (typeof study === "string") return failure(t(`study.fault.${study}`));
  if (link.has("edit")) return () => new Editor(study, games).element;
  if (link.has("record")) openRecordSheet(games);
  const moves = written(study.tree, pathTo(study.tree, study.tree.length));
  try {
    await request("play", { ...study.tree.start, moves, count: 0 });
  } catch (error) {
    if (error instanceof Refusal && error.fault.flaw) return () => new Editor(study, games, error).element;
    if (errorCode(error) === "bad_request") return failure(t("study.fault.unreadable"));
    throw error;
  }
  return analysis(study, { seats: [], level: null, names: study.names }, link, games);
}

/** @type {(id: string, link: URLSearchParams, games: Game[]) => Promise<() => HTMLElement>} */
async function roomScreen(id, link, games) {
  const state = await fetchState(encodeURIComponent(id));
  const { watch_id, game_number, mode, status, level, strength, maker, names } = state;
  const number = Number(link.get("n")) || game_number;
  const own = keptGames().find((game) => game.watch_id === watch_id);
  const back = el("a", { class: "button", href: roomUrl(own?.id ?? watch_id).href }, t("study.to_room"));
  if (mode === "online" && status !== "finished" && (own || number === game_number))
    return failure(t("study.live"), back);
  /** @type {NumberedList} */
  const { options, position, moves, result } = await request(`rooms/${watch_id}/moves?game_number=${number}`);
  const game = games.find(({ name }) => name === state.game) ?? games[0];
  const study = { ...studyOf(game, options, position, moves, result), names, room: { id: watch_id, number } };
  return analysis(study, { seats: own?.seats ?? [], level, strength, maker, names }, link, games, back);
}

/** @type {(study: Study, reader: Reader, link: URLSearchParams, games: Game[], back?: Node) => () => HTMLElement} */
function analysis(study, reader, link, games, back) {
  addLines(study.tree, link.get("lines") ?? "");
  const [cursor, trying] = ["at", "try"].map((name) => {
    const id = Number.parseInt(link.get(name) ?? "", 10);
    return id in study.tree.nodes ? id : null;
  });
  return () => new Analysis(study, reader, { cursor, trying: trying || null, games, back }).element;
}
