// Serves /t, where a tournament is made or found, and /t/{id}.

import { el, showPage } from "../dom.js";
import { startPage } from "../page.js";
import { adoptTokenFromAddress } from "../seats.js";
import { siteUrl } from "../site.js";
import { addTexts, errorText, fetchTexts, t } from "../texts.js";
import { keptTournaments } from "./kept.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { showStart } from "./start.js";

/** @param {string} id */
function showTournament(id) {
  // An alert can name only the watch id.
  const own = location.hash === "#play" && keptTournaments().find(({ watch_id }) => watch_id === id);
  if (own) return location.replace(siteUrl(`t/${own.id}`));
  /** @type {Screen | undefined} */
  let screen;
  const session = new Session(id, render);
  adoptTokenFromAddress(id);
  addEventListener("hashchange", () => /seat=|organiser=/.test(location.hash) && location.reload());
  render();

  function render() {
    const { state, link, problem } = session;
    if (link === "gone") {
      for (const sheet of document.querySelectorAll("dialog")) sheet.close();
      const back = el("a", { class: "button primary", href: siteUrl("t").href }, t("home.tournaments"));
      showPage(el("section", { class: "gone" }, el("h1", {}, t("tournament.gone")), back));
    } else if (state) {
      if (!screen) {
        screen = new Screen(session);
        showPage(screen.element);
      }
      screen.render(state);
    } else {
      showPage(
        el("p", { class: "quiet connecting", role: "status" }, problem ? errorText(problem) : t("link.connecting")),
      );
    }
  }
}

startPage(async () => {
  const { lang, dataset } = document.documentElement;
  addTexts(lang, await fetchTexts(`tournament/${lang}`));
  const id = dataset.root === "./" ? "" : location.pathname.slice(location.pathname.lastIndexOf("/") + 1);
  // Anything as short as a code is taken for one.
  if (id.length < 16) await showStart(id);
  else showTournament(id);
});
