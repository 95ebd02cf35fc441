/** @import { Plan, TournamentState } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { button, openSheet } from "../controls.js";
import { el, setAttributes, setText } from "../dom.js";
import { icon } from "../icons.js";
import { ShareLink } from "../share-link.js";
import { siteUrl } from "../site.js";
import { shield } from "../taps.js";
import { t } from "../texts.js";
import { openAdding } from "./changes.js";
import { field, Part } from "./forms.js";

const MOST_ROUNDS = 12;
/** A game that no clock cuts short, and the pause between rounds. */
const GAME_MINUTES = 10;
const PAUSE_MINUTES = 1;
/** The turns that a player has in a game, and the share of the clocks that a round's slowest game uses. */
const TURNS = 20;
const CLOCK_USED = 0.85;

/** @param {TournamentState} state */
function minutesFor({ clock, last_round, plan }) {
  const timed = clock ? 2 * CLOCK_USED * (clock.minutes + (TURNS * clock.increment) / 60) : GAME_MINUTES;
  return Math.ceil((last_round * (timed * (plan.two_games ? 2 : 1) + PAUSE_MINUTES)) / 5) * 5;
}

/**
 * How to join: the code for a whiteboard, the link, and its QR code.
 * @param {Session} session
 */
export function invitation({ id, code }) {
  const address = el("b");
  /** @param {string} url */
  const showAddress = (url) => setText(address, url.replace(/^https?:\/\/|\/\w+$/g, ""));
  const link = new ShareLink("tournament", `t/${id}`, "", showAddress);
  link.check();
  const shown = el("p", { class: "code", "data-code": code }, code?.replace(/.../, "$& ") ?? "");
  const words = el("div", {}, el("p", {}, t("tournament.write"), " ", address), shown, link.element);
  return el("div", { class: "invitation" }, words, link.qr);
}

/** The organiser's controls. */
export class Desk {
  #session;
  #lobby = new Part(el("div"));
  #plan = new Part(el("div", { class: "plan" }));
  #estimate = el("p", { class: "quiet" });
  #start = button({ class: "button primary", "data-action": "start" }, () => this.#startRound());
  /** The round that the button offers. A late second tap must not start the one after. */
  #offered = 0;
  #more = new Part(el("div", { class: "ways" }));
  element = el(
    "section",
    { class: "card desk" },
    this.#lobby.element,
    this.#plan.element,
    this.#estimate,
    this.#start,
    this.#more.element,
  );

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {TournamentState} state */
  render(state) {
    const session = this.#session;
    this.element.hidden = !session.organiser;
    if (!session.organiser) return;
    const { status, round, last_round, plan, format, joining, players } = state;
    const isWaiting = status === "waiting";
    this.#lobby.show(isWaiting && joining, () => (isWaiting && joining ? [invitation(session)] : []));
    this.#plan.show(isWaiting && [plan, format, last_round], () => (isWaiting ? this.#planFields(state) : []));
    const isEnough = players.filter(({ left }) => !left).length >= 2;
    const isRunning = session.games.some((game) => !game.winner);
    const outline = [t(`tournament.about.${format}`), t("tournament.estimate", { minutes: minutesFor(state) })];
    const estimate = isWaiting ? outline.join(" ") : "";
    const reason = isRunning
      ? t("tournament.running")
      : isEnough || status === "finished"
        ? ""
        : t("tournament.too_few");
    setText(this.#estimate, reason || estimate);
    this.#offered = status !== "finished" && isEnough && !isRunning ? round + 1 : 0;
    setText(this.#start, t("tournament.start", { round: round + 1 }));
    const hidden = status === "finished" || (!isWaiting && round >= last_round);
    setAttributes(this.#start, { "aria-disabled": String(!this.#offered || session.isBusy), hidden });
    if (this.#more.show([status, joining, session.player], () => this.#ways(state))) shield(this.element);
  }

  #startRound() {
    if (this.#offered) this.#session.ask("rounds", { token: this.#session.organiser, round: this.#offered });
  }

  /** @param {TournamentState} state */
  #ways({ status, joining, watch_id }) {
    const session = this.#session;
    const wall = { class: "button", "data-action": "wall", href: siteUrl(`t/${watch_id}`).href, target: "_blank" };
    const invite = () => openSheet("invite", t("share.tournament"), invitation(session));
    const mayPlay = status === "waiting" && !session.player;
    return [
      el("a", wall, icon("eye"), t("tournament.wall")),
      joining && status !== "waiting"
        ? button({ "data-action": "invite" }, invite, icon("qr"), t("tournament.code"))
        : "",
      mayPlay ? button({ "data-action": "play-too" }, () => openAdding(session, true), t("tournament.play_too")) : "",
      status === "finished" ? spreadsheetLink(session) : "",
    ];
  }

  /** @param {TournamentState} state */
  #planFields({ plan, format, last_round }) {
    /** @type {(name: string, choices: [string, string][], chosen: string, read: (value: string) => Plan) => HTMLElement} */
    const choice = (name, choices, chosen, read) => {
      const options = choices.map(([value, label]) => el("option", { value, selected: value === chosen }, label));
      const select = el("select", { "data-action": name }, ...options);
      select.addEventListener("change", async () => {
        if (!(await this.#session.change({ type: "plan", plan: read(select.value) }))) select.value = chosen;
      });
      return field(t(`tournament.plan.${name}`), select);
    };
    /** @type {(name: string, values: string[]) => [string, string][]} */
    const worded = (name, values) => values.map((value) => [value, t(`tournament.plan.${name}.${value}`)]);
    const counts = Array.from({ length: Math.max(MOST_ROUNDS, last_round) }, (_, at) => String(at + 1));
    const rounds = choice(
      "rounds",
      counts.map((count) => [count, count]),
      String(last_round),
      (value) => ({ ...plan, format, rounds: Number(value) }),
    );
    return [
      choice("format", worded("format", ["swiss", "round_robin"]), format, (value) => ({
        ...plan,
        format: /** @type {Plan["format"]} */ (value),
        rounds: null,
      })),
      format === "swiss"
        ? rounds
        : el("p", { class: "field" }, el("span", {}, t("tournament.plan.rounds")), el("b", {}, String(last_round))),
      choice("games", worded("games", ["1", "2"]), plan.two_games ? "2" : "1", (value) => ({
        ...plan,
        two_games: value === "2",
      })),
    ];
  }
}

/** @param {Session} session */
export function spreadsheetLink({ id }) {
  // A spreadsheet program follows the device's country, whatever language the page is in.
  const decimal = (0.5).toLocaleString().includes(",") ? "comma" : "point";
  const { href } = siteUrl(
    `api/tournaments/${id}/results.csv?language=${document.documentElement.lang}&decimal=${decimal}`,
  );
  return el("a", { class: "button", "data-action": "csv", href, download: true }, t("tournament.csv"));
}
