/** @import { RankedPlayer, TournamentState } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { button } from "../controls.js";
import { el } from "../dom.js";
import { t } from "../texts.js";
import { openPlayer } from "./changes.js";
import { Part } from "./forms.js";
import { pointsText } from "./words.js";

export class Standings {
  #session;
  element = el("section", { class: "standings", "aria-label": t("tournament.standings"), tabindex: 0 });
  #part = new Part(this.element);

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {TournamentState} state */
  render({ players, round, format, bye_points }) {
    const columns = round > 0 ? ["points", "buchholz", "seeds"] : [];
    this.#part.show([players, round > 0, bye_points, this.#session.player], () => {
      const heads = columns.map((name) =>
        el("th", { scope: "col", title: t(`results.${name}`) }, t(`tournament.column.${name}`)),
      );
      const rank = el("th", { scope: "col" }, el("span", { class: "unseen" }, t("results.rank")));
      const head = el("thead", {}, el("tr", {}, rank, el("th", { scope: "col" }, t("results.name")), ...heads));
      const rows = el("tbody", {}, ...players.map((player, at) => this.#row(player, round > 0 ? 0 : at + 1)));
      const byes = format === "swiss" ? "win" : bye_points > 0 ? "once" : "void";
      const rules = [t("tournament.ties"), t(`tournament.byes_${byes}`)];
      if (players.some(({ annulled }) => annulled)) rules.push(t("tournament.annulled"));
      const note = round > 0 ? el("p", { class: "quiet" }, rules.join(" ")) : "";
      return players.length > 0 ? [el("table", {}, head, rows), note] : [];
    });
    this.element.style.setProperty("--rows", String(players.length + 1));
  }

  /**
   * @param {RankedPlayer} ranked
   * @param {number} place in the list before any round, or else 0
   */
  #row({ player, label, rank, points, buchholz, seeds, left }, place) {
    const session = this.#session;
    const name = el("bdi", {}, label);
    const edit = { class: "button plain", "data-action": `player-${player}`, "aria-haspopup": "dialog" };
    const figures = place ? [] : [pointsText(points), pointsText(buchholz), String(seeds)];
    return el(
      "tr",
      { "data-player": player, "data-own": player === session.player, "data-left": left },
      el("td", {}, String(place || rank)),
      el(
        "th",
        { scope: "row" },
        session.organiser ? button(edit, () => openPlayer(session, player), name) : name,
        left ? el("span", { class: "unseen" }, t("tournament.has_left")) : "",
      ),
      ...figures.map((figure) => el("td", {}, figure)),
    );
  }
}

export class Podium {
  element = el("ol", { class: "podium", "aria-label": t("tournament.podium") });
  #part = new Part(this.element);

  /** @param {TournamentState} state */
  render({ status, round, players }) {
    const isOver = status === "finished" && round > 0;
    const best = players.filter(({ rank, annulled }) => isOver && rank <= 3 && !annulled);
    this.element.hidden = best.length === 0;
    // Those who are level share a step.
    const steps = [1, 2, 3].map((place) => best.filter(({ rank }) => rank === place));
    this.#part.show(best, () =>
      steps
        .filter((level) => level.length > 0)
        .map((level) => {
          const [{ rank, points }, names] = [level[0], level.map(({ label }) => el("bdi", {}, label))];
          const step = el(
            "b",
            {},
            String(rank),
            el("small", {}, t("tournament.points", { points: pointsText(points) })),
          );
          return el(
            "li",
            { "data-place": rank },
            el("div", { class: "names", "data-many": names.length > 4 }, ...names),
            step,
          );
        }),
    );
  }
}
