import { restore } from "../../kept/backup.ts";
import { startWorker, syncAlerts } from "../alerts.js";
import { errorCode, listGames } from "../api.js";
import { button, problemLine } from "../controls.js";
import { el, setText, showPage } from "../dom.js";
import { aboutLink } from "../links.js";
import { startPage } from "../page.js";
import { persist } from "../retry.js";
import { siteUrl } from "../site.js";
import { watchStored } from "../storage.js";
import { errorText, t } from "../texts.js";
import { gameSections } from "./games.js";
import { YourGames } from "./yours.js";

startPage(async () => {
  document.title = t("home.title");

  const welcome = el("div", { class: "welcome" }, el("h1", {}, t("home.heading")), el("p", {}, t("home.lead")));
  const problem = problemLine();
  const sheets = () => import("../carry/sheet.js");
  /** @param {string} key */
  const carry = (key) =>
    button({ class: "button plain", "data-action": "carry" }, async () => (await sheets()).openCarry(), t(key));
  const yours = new YourGames(carry("carry.name"));
  showPage(yours.element, welcome, problem);
  yours.refresh();
  const arrive = async () => {
    if (location.hash.startsWith("#games=")) await (await sheets()).receiveFromAddress();
    await yours.refresh(false);
    await syncAlerts();
  };
  addEventListener("hashchange", arrive);
  restore().catch(console.warn).then(arrive);

  const study = el("a", { class: "page-link", href: siteUrl("study").href }, t("home.study"));
  const games = await persist(listGames, (error) => setText(problem, errorText(errorCode(error))));
  let sections = gameSections(games);
  problem.replaceWith(...sections, study, aboutLink());
  const renew = () => {
    for (const section of sections) section.remove();
    sections = gameSections(games);
    study.before(...sections);
  };
  // The climb and the streak may have changed in another tab, or before Back brought this page again.
  addEventListener("pageshow", ({ persisted }) => persisted && renew());
  for (const key of ["ladder", "streak"]) watchStored(key, renew);
  // An app on an iPhone's Home Screen has no address bar, and may begin without the games that Safari had.
  if (navigator.standalone) study.after(carry("carry.name"));
  startWorker();
});
