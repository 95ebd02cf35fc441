import { errorCode, listGames } from "../api.js";
import { problemLine } from "../controls.js";
import { el, setText, showPage } from "../dom.js";
import { startPage } from "../page.js";
import { persist } from "../retry.js";
import { siteUrl } from "../site.js";
import { errorText, t } from "../texts.js";
import { gameCard } from "./card.js";
import { yourGames } from "./yours.js";

startPage(async () => {
  document.title = t("home.title");

  const welcome = el("div", { class: "welcome" }, el("h1", {}, t("home.heading")), el("p", {}, t("home.lead")));
  const problem = problemLine();
  showPage(welcome, yourGames(), problem);

  const study = el("a", { class: "study-link", href: siteUrl("study").href }, t("home.study"));
  const games = await persist(listGames, (error) => setText(problem, errorText(errorCode(error))));
  problem.replaceWith(el("div", { class: "games" }, ...games.map(gameCard)), study);
});
