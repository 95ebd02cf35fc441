import { errorCode, listGames } from "../api.js";
import { el, setText, showPage } from "../dom.js";
import { startPage } from "../page.js";
import { persist } from "../retry.js";
import { errorText, t } from "../texts.js";
import { gameCard } from "./card.js";

await startPage();
document.title = t("home.title");

const problem = el("p", { class: "problem", role: "alert" });
showPage(el("h1", {}, t("home.heading")), el("p", { class: "quiet" }, t("home.lead")), problem);

const games = await persist(listGames, (error) => setText(problem, errorText(errorCode(error))));
problem.replaceWith(el("div", { class: "games" }, ...games.map(gameCard)));
