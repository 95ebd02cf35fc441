/** @import { KeptGame } from "../kept-games.js" */
/** @import { Side, State } from "../protocol.js" */

import { errorCode, fetchState } from "../api.js";
import { button, openSheet, tool } from "../controls.js";
import { el, setAttributes, setText } from "../dom.js";
import { forgetGame, keptGames } from "../kept-games.js";
import { roomUrl } from "../site.js";
import { t } from "../texts.js";

/** The rest are folded away, and cost no request until they are unfolded. */
const GAMES_IN_VIEW = 3;

/**
 * @param {State} state
 * @param {Side[]} seats
 */
function standing({ status, board: { turn }, result }, seats) {
  if (status === "waiting") return t("status.waiting");
  if (!turn) return t(seats.length === 1 && result?.winner === seats[0] ? "yours.won" : "yours.over");
  if (seats.length > 1) return t("status.turn.they", { name: t(`name.${turn}`) });
  return t(seats[0] === turn ? "status.turn.you" : "yours.their_turn");
}

/**
 * @param {State} state
 * @param {Side[]} seats
 */
function opponent({ level, names }, seats) {
  if (level) return t("name.computer", { level: t(`level.${level}`) });
  if (seats.length > 1) return t("home.mode.local");
  return names?.[seats[0] === "south" ? "north" : "south"] ?? "";
}

/** @param {() => void} forget */
function askToForget(forget) {
  const agree = () => {
    sheet.close();
    forget();
  };
  const sheet = openSheet(
    "forget",
    t("yours.forget"),
    el("p", {}, t("yours.forget_warning")),
    button({ "data-action": "confirm" }, agree, t("yours.forget")),
    button({ class: "button primary", autofocus: true }, () => sheet.close(), t("yours.keep")),
  );
}

/**
 * @param {KeptGame} kept
 * @param {() => void} onForgotten
 */
function gameRow({ id, game, seats }, onForgotten) {
  const against = el("bdi");
  const status = el("span", { class: "standing" }, t("yours.checking"));
  const title = el("span", { class: "title" }, el("strong", {}, t(`game.${game}`)), " ", against);
  let over = false;
  const forget = () => {
    forgetGame(id);
    onForgotten();
  };
  const remove = tool("forget", "close", t("yours.forget"), () => (over ? forget() : askToForget(forget)));
  const row = el("li", { "data-room": id }, el("a", { href: roomUrl(id).href }, title, " ", status), remove);
  fetchState(id).then(
    (state) => {
      over = state.status === "finished";
      setText(against, opponent(state, seats));
      setText(status, standing(state, seats));
      const yours = state.status === "playing" && seats.length === 1 && seats[0] === state.board.turn;
      setAttributes(row, { "data-yours": yours });
    },
    (error) => {
      over = errorCode(error) === "room_not_found";
      setText(status, t(over ? "yours.gone" : "yours.unknown"));
    },
  );
  return row;
}

/** The games on this device, checked again whenever the reader comes back to the page. */
export function yourGames() {
  const heading = el("h2", { tabindex: -1 }, t("yours.heading"));
  const [recent, older, summary] = [el("ul"), el("ul"), el("summary")];
  const folded = el("details", {}, summary, older);
  const section = el("section", { class: "yours" }, heading, recent, folded);

  function render() {
    const games = keptGames();
    const rest = games.slice(GAMES_IN_VIEW);
    /** @param {KeptGame} game */
    const row = (game) =>
      gameRow(game, () => {
        render();
        heading.focus();
      });
    section.hidden = games.length === 0;
    folded.hidden = rest.length === 0;
    setText(summary, t("yours.more", { count: rest.length }));
    recent.replaceChildren(...games.slice(0, GAMES_IN_VIEW).map(row));
    older.replaceChildren(...(folded.open ? rest.map(row) : []));
  }

  folded.addEventListener("toggle", render);
  document.addEventListener("visibilitychange", () => document.hidden || render());
  render();
  return section;
}
