import { errorCode, listGames } from "../api.js";
import { problemLine } from "../controls.js";
import { el, setAttributes, setText, showPage } from "../dom.js";
import { startPage } from "../page.js";
import { persist } from "../retry.js";
import { errorText, t } from "../texts.js";
import { SETUP_PREFIX } from "./fragment.js";
import { recordPanel } from "./record.js";
import { SetupPanel } from "./setup.js";

const RECORD = "#record";

startPage(async () => {
  document.title = t("study.title");

  const heading = el("h1", {}, t("study.heading"));
  const problem = problemLine();
  showPage(heading, problem);
  const games = await persist(listGames, (error) => setText(problem, errorText(errorCode(error))));

  // Both live on while the other is shown, so Back from "play from here" returns to the same move.
  const [setup, record] = [new SetupPanel(games), recordPanel(games)];
  const toSetup = el("a", { href: "#" }, t("study.setup"));
  const toRecord = el("a", { href: RECORD }, t("study.record"));
  const stage = el("div");
  showPage(el("header", {}, heading, el("nav", {}, toSetup, toRecord)), stage);

  function follow() {
    const reading = location.hash === RECORD;
    if (location.hash.startsWith(SETUP_PREFIX)) setup.open(location.hash);
    setAttributes(toSetup, { "aria-current": !reading && "page", href: reading ? setup.fragment : null });
    setAttributes(toRecord, { "aria-current": reading && "page" });
    stage.replaceChildren(reading ? record : setup.element);
  }

  addEventListener("hashchange", follow);
  follow();
});
