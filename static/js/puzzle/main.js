/** @import { Game, ListedPuzzle } from "../protocol.js" */

import { errorCode, listGames, request } from "../api.js";
import { button, openSheet, problemLine, tool } from "../controls.js";
import { el, setAttributes, setText, showPage } from "../dom.js";
import { startPage } from "../page.js";
import { refusalText, showRefusal } from "../problem.js";
import { persist } from "../retry.js";
import { ShareLink } from "../share-link.js";
import { siteUrl } from "../site.js";
import { studyOf, writeLink } from "../study/link.js";
import { shield } from "../taps.js";
import { addTexts, fetchTexts, t } from "../texts.js";
import { labelPitsOf, moveText, pitLabel } from "../words/notation.js";
import { Attempt } from "./attempt.js";
import { noteSolved, puzzleUrl, solvedIn, streak, today } from "./progress.js";

const id = location.pathname.slice(location.pathname.lastIndexOf("/") + 1);
const isTodays = id === today();

/** @type {(puzzle: ListedPuzzle, attempt: Attempt) => string} */
function verdictText(puzzle, { standing, reach, isHinted, isBusy, place, failure }) {
  if (isBusy) return "";
  if (failure) return refusalText(failure);
  if (isHinted) return t("puzzle.hinted", { pit: pitLabel({ side: "south", pit: place.hint }) });
  if (standing === "solved")
    return `${t("puzzle.solved")} ${isTodays ? t("daily.streak", { count: streak().count }) : ""}`;
  if (standing === "wrong") {
    const lack = puzzle.aim === "bank" ? "bank" : reach === 0 ? "draw" : "loss";
    return t(`puzzle.wrong.${lack}`, { count: Math.abs(reach) });
  }
  const move = t(standing === "right" ? "puzzle.right" : "puzzle.your_move");
  if (puzzle.aim !== "bank" || place.moves.length === 0) return move;
  const seeds = puzzle.seeds + puzzle.position.stores.south - place.board.stores.south;
  return `${move} ${t("puzzle.left", { seeds, turns: place.turnsLeft ?? 0 })}`;
}

/** @type {(puzzle: ListedPuzzle, games: Game[]) => void} */
function openChoice({ game, of }, games) {
  const tiers = [0, 1, 2].map((tier) =>
    el("a", { class: "button", href: puzzleUrl(game, (tier * of) / 3, of).href }, t(`puzzle.tier.${tier + 1}`)),
  );
  const others = games.map(({ name }) => el("a", { class: "button", href: puzzleUrl(name).href }, t(`game.${name}`)));
  const solved = el("p", {}, `${t(`game.${game}`)}: ${t("puzzle.progress", { solved: solvedIn(game).length, of })}`);
  const rows = [tiers, others].map((links) => el("div", { class: "choices" }, ...links));
  openSheet("choice", t("home.puzzles"), solved, rows[0], el("h3", {}, t("home.more")), rows[1]);
}

/** @type {(puzzle: ListedPuzzle, games: Game[]) => void} */
function showPuzzle(puzzle, games) {
  const { game, number, of, tier } = puzzle;
  labelPitsOf(game);
  const title = `${t(`game.${game}`)} · ${isTodays ? t("daily.title") : t("puzzle.number", { number })}`;
  document.title = `${title} · Siembra`;
  const aim =
    puzzle.aim === "bank" ? t("puzzle.aim.bank", { count: puzzle.seeds, turns: puzzle.turns }) : t("puzzle.aim.win");
  const [story, verdict] = [el("p", { class: "told" }), el("p", { class: "verdict" })];
  const tick = el("small", { class: "tick", role: "img", "aria-label": t("puzzle.solved") }, "✓");
  const attempt = new Attempt(puzzle, render);
  const hint = button({ "data-action": "hint" }, () => attempt.hint(), t("hint.ask"));
  const retry = button({ class: "button primary", "data-action": "retry" }, () => attempt.retry(), t("puzzle.retry"));
  const next = el("a", { class: "button", "data-action": "next" });
  const analyse = el("a", { class: "button", "data-action": "analyse" }, t("puzzle.analyse"));
  const actions = el("div", { class: "choices" }, retry, hint, next, analyse);
  const share = () => {
    const link = new ShareLink("position", `puzzles/${puzzle.id}`);
    link.check();
    openSheet("share", t("share.send"), link.element);
  };
  const header = el(
    "header",
    {},
    el("h1", {}, title, " ", el("small", { class: "quiet" }, t(`puzzle.tier.${tier}`)), " ", tick),
    tool("share", "share", t("share.send"), share),
    tool("choose", "list", t("home.puzzles"), () => openChoice(puzzle, games)),
  );
  const rules = el("a", { href: siteUrl(`rules/${game}`).href }, t("home.rules"));
  const words = el("div", { class: "words", role: "status", tabindex: 0 }, verdict, story);
  const screen = el("div", { class: "screen", "data-game": game });
  screen.append(header, el("p", { class: "aim" }, el("strong", {}, aim), " ", rules), attempt.stage);
  screen.append(el("div", { class: "below" }, words, actions));
  showPage(screen);
  render();

  function render() {
    const { standing, isBusy, refutation, failure } = attempt;
    const [isSolved, isWrong] = [standing === "solved", standing === "wrong"];
    const [focused, wasSolved] = [document.activeElement, hint.hidden];
    if (isSolved) noteSolved(puzzle, isTodays);
    if (retry.hidden === isWrong || hint.hidden !== isSolved) shield(actions);
    [retry.hidden, hint.hidden] = [!isWrong, isSolved];
    if (focused === retry && !isWrong) hint.focus();
    tick.hidden = !solvedIn(game).includes(number);
    const line = [...refutation.shown, ...refutation.sequel].map(moveText).join(" ");
    setText(story, isWrong ? `${t("puzzle.line", { line })} ${attempt.story}` : attempt.story);
    setText(verdict, verdictText(puzzle, attempt));
    setText(next, t(isSolved ? "puzzle.next" : "puzzle.skip"));
    const href = puzzleUrl(game, isTodays ? 0 : number, of).href;
    setAttributes(next, { href, class: isSolved ? "button primary" : "button", hidden: isWrong });
    setAttributes(screen, { "data-standing": isBusy ? "busy" : standing, "data-failed": Boolean(failure) });
    if (isSolved && !wasSolved && attempt.stage.contains(focused)) next.focus();
    const known = games.find(({ name }) => name === game) ?? games[0];
    const moves = [...attempt.moves, ...(isWrong ? refutation.sequel : [])].map((move) => ({
      ...move,
      round: puzzle.position.round,
    }));
    const fragment = writeLink(studyOf(known, puzzle.options, puzzle.position, moves), attempt.moves.length);
    analyse.href = siteUrl(`study${fragment}`).href;
  }
}

startPage(async () => {
  const [{ lang }, problem] = [document.documentElement, problemLine()];
  showPage(problem);
  /** @returns {Promise<ListedPuzzle | null>} */
  const fetchPuzzle = () =>
    request(`puzzles/${id}`).catch((error) => (errorCode(error) === "not_found" ? null : Promise.reject(error)));
  const [puzzle, games, texts] = await Promise.all([
    persist(fetchPuzzle, (error) => showRefusal(problem, error)),
    persist(listGames),
    fetchTexts(`puzzle/${lang}`),
  ]);
  addTexts(lang, texts);
  if (puzzle) return showPuzzle(puzzle, games);
  const daily = el("a", { class: "button primary", href: siteUrl(`puzzles/${today()}`).href }, t("daily.title"));
  showPage(el("section", { class: "gone" }, el("h1", {}, t("puzzle.missing")), daily));
});
