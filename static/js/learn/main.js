// Serves both /rules/{game} and /strategy/{game}.

/** @import { Game } from "../protocol.js" */

import { errorCode, listGames } from "../api.js";
import { problemLine } from "../controls.js";
import { el, setText, showPage } from "../dom.js";
import { startPage } from "../page.js";
import { persist } from "../retry.js";
import { siteUrl } from "../site.js";
import { addTexts, errorText, fetchTexts, t } from "../texts.js";
import { labelPitsOf } from "../words/notation.js";
import { loadLesson } from "./lesson.js";
import { sectionElement, topicElement } from "./section.js";
import { startPanel } from "./start.js";

const PAGES = ["rules", "strategy"];
const [page, name] = location.pathname.split("/").slice(-2);

const problem = problemLine();
/** @type {Game[]} */
let games = [];

/** @param {unknown} error */
const complain = (error) => setText(problem, errorText(errorCode(error)));

startPage(async () => {
  const { lang } = document.documentElement;
  const lessonTexts = fetchTexts(`learn/${lang}`);
  showPage(problem);
  games = await persist(listGames, complain);
  addTexts(lang, await lessonTexts);
  const game = games.find((one) => one.name === name);
  if (game) await showLesson(game);
  else showPage(el("header", {}, el("h1", {}, errorText("unknown_game")), gameLinks()));
});

/** @param {Game} game */
async function showLesson(game) {
  const { lang } = document.documentElement;
  const [lesson, texts] = await Promise.all([
    loadLesson(game.name, complain),
    fetchTexts(`learn/${game.name}/${lang}`),
  ]);
  addTexts(lang, texts);
  labelPitsOf(game.name);
  const title = t(`learn.${page}.title`, { game: t(`game.${game.name}`) });
  document.title = `${title} · Siembra`;
  const tabs = PAGES.map((one) => link(`${one}/${game.name}`, t(`learn.${one}`), one === page));
  // A board comes first, with the topic that it illustrates.
  const [{ topics = [], ...first }, ...others] = lesson[page];
  const opening = topicElement(game, topics[0], "h2");
  opening.querySelector(".words")?.prepend(el("p", { class: "opening" }, t(`learn.${game.name}.${page}`)));
  const nav = el(
    "nav",
    { class: "pages", "aria-label": t(`game.${game.name}`) },
    ...tabs,
    el("a", { href: "#try" }, t("learn.try")),
  );
  const header = el("header", {}, el("h1", {}, title), nav, opening);
  const sections = [{ ...first, topics: topics.slice(1) }, ...others].map((section) => sectionElement(game, section));
  showPage(el("article", { "data-game": game.name }, header, ...sections, startPanel(game), gameLinks()));
  // The browser looked for the fragment before the page was built.
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

function gameLinks() {
  const links = games.map((one) => link(`${page}/${one.name}`, t(`game.${one.name}`), one.name === name));
  return el("nav", { class: "siblings", "aria-label": t("learn.games") }, ...links);
}

/**
 * @param {string} path
 * @param {string} text
 * @param {boolean} current
 */
function link(path, text, current) {
  return el("a", { href: siteUrl(path).href, "aria-current": current && "page" }, text);
}
