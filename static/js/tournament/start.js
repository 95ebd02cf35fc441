/** @import { Game } from "../protocol.js" */

import { errorCode, listGames, request } from "../api.js";
import { historySettled } from "../back.js";
import { problemLine } from "../controls.js";
import { create } from "../create.js";
import { el, setText, showPage } from "../dom.js";
import { clockField, lengthField, optionField } from "../home/options.js";
import { refusalText, showRefusal } from "../problem.js";
import { persist } from "../retry.js";
import { enterRoom } from "../seats.js";
import { siteUrl } from "../site.js";
import { t } from "../texts.js";
import { field, form } from "./forms.js";
import { keptTournaments } from "./kept.js";

/** With a clock, nobody can hold up a round. */
const USUAL_MINUTES = 3;

/** @param {string} typed a code that came in the address */
function joinCard(typed) {
  const attributes = { name: "code", required: true, autocomplete: "off", autocapitalize: "characters" };
  const [input, problem] = [el("input", { ...attributes, maxlength: 20, value: typed }), problemLine()];
  const find = async () => {
    setText(problem, "");
    try {
      const { id } = await request(`tournament-codes/${input.value.replace(/[^a-z0-9]/gi, "") || "-"}`);
      location[typed ? "replace" : "assign"](siteUrl(`t/${id}`));
    } catch (error) {
      setText(problem, errorCode(error) === "not_found" ? t("tournament.no_code") : refusalText(error));
    }
  };
  if (typed) find();
  const finder = form("find", t("tournament.join"), find, field(t("tournament.code"), input));
  return el("section", { class: "card" }, el("h2", {}, t("tournament.have_code")), finder, problem);
}

/** @param {Game[]} games */
function holdCard(games) {
  const name = el("input", { name: "name", maxlength: 60, dir: "auto" });
  const game = el(
    "select",
    { name: "game" },
    ...games.map((one) => el("option", { value: one.name }, t(`game.${one.name}`))),
  );
  const [chat, clock] = [el("input", { type: "checkbox", name: "chat" }), clockField(USUAL_MINUTES)];
  const [folded, problem] = [el("div", { class: "folded" }), problemLine()];
  /** @type {() => object} */
  let options;
  const chooseGame = () => {
    const specs = games[game.selectedIndex].options;
    const fields = specs.map((spec) => (spec.type === "limit" ? lengthField : optionField)(spec));
    options = () => Object.fromEntries(specs.map((spec, at) => [spec.name, fields[at].value()]));
    folded.replaceChildren(
      ...fields.map(({ element }) => element),
      el("label", { class: "check" }, chat, t("tournament.chat")),
    );
  };
  game.addEventListener("change", chooseGame);
  chooseGame();
  const hold = async () => {
    setText(problem, "");
    const settings = {
      name: name.value,
      game: game.value,
      options: options(),
      clock: clock.value(),
      chat: chat.checked,
    };
    const made = await create("tournaments", settings).catch((error) => showRefusal(problem, error, game.value));
    if (!made) return;
    await historySettled();
    enterRoom(made.id, made.token, { url: siteUrl(`t/${made.id}`), field: "organiser" });
    // The form stays busy while the next page comes, unless Back brings this one again.
    await new Promise((resolve) => addEventListener("pagehide", resolve, { once: true }));
  };
  const more = el("details", {}, el("summary", {}, t("home.options")), folded);
  const fields = [field(t("tournament.name"), name), field(t("home.game"), game), clock.element, more];
  const lead = el("p", { class: "quiet" }, t("tournament.hold.lead"));
  return el(
    "section",
    { class: "card" },
    el("h2", {}, t("tournament.hold")),
    lead,
    form("hold", t("tournament.hold.go"), hold, ...fields),
    problem,
  );
}

/** @param {string} code */
export async function showStart(code) {
  document.title = `${t("home.tournaments")} · Siembra`;
  const links = keptTournaments().map(({ id, name, game }) =>
    el("a", { class: "button", href: siteUrl(`t/${id}`).href }, el("bdi", {}, name ?? t(`game.${game}`))),
  );
  const kept = el(
    "section",
    { class: "card", hidden: links.length === 0 },
    el("h2", {}, t("tournament.yours")),
    ...links,
  );
  const page = el("div", { class: "start" }, el("h1", {}, t("home.tournaments")), joinCard(code), kept);
  showPage(page);
  page.append(holdCard(await persist(listGames)));
}
