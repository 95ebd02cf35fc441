// The sheets in which the organiser changes a player or a result.

/** @import { Change, Pairing, Winner } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { qrPicture } from "../carry/qr.js";
import { button, confirmAction, openSheet, problemLine } from "../controls.js";
import { el, setAttributes, setText } from "../dom.js";
import { newToken } from "../seats.js";
import { ShareLink } from "../share-link.js";
import { errorText, t } from "../texts.js";
import { field, form, nameInput } from "./forms.js";
import { inSentence } from "./words.js";

/**
 * A private link, with a QR code that is drawn here, since no secret may go to the server in a URL.
 * @param {string} heading
 * @param {string} path
 * @param {string} advice
 */
export function openPrivateLink(heading, path, advice) {
  const picture = el("img", { class: "qr private-qr", alt: t("share.qr_of"), width: 320, height: 320 });
  const link = new ShareLink("device", path, "", (url) => {
    const src = qrPicture(url);
    setAttributes(picture, { src, hidden: !src });
  });
  link.check();
  openSheet("private", heading, el("p", {}, advice), picture, link.element);
}

/** @type {(session: Session, name: string, token: string) => void} */
function openPlayersLink({ id }, name, token) {
  openPrivateLink(name, `t/${id}#seat=${token}`, t("tournament.link.advice"));
}

/**
 * A sheet that closes once what was asked in it has worked, and otherwise says why not.
 * @param {Session} session
 * @param {string} heading
 * @param {(finish: (asked: Promise<unknown>) => Promise<boolean>) => (Node | string)[]} contents
 */
function openAsking(session, heading, contents) {
  const problem = problemLine();
  /** @param {Promise<unknown>} asked */
  const finish = async (asked) => {
    const hasWorked = Boolean(await asked);
    if (hasWorked) sheet.close();
    else if (session.problem) setText(problem, errorText(session.problem));
    return hasWorked;
  };
  const sheet = openSheet("asking", heading, el("div", { class: "entries" }, ...contents(finish)), problem);
  return sheet;
}

/**
 * @param {Session} session
 * @param {boolean} isSelf whether the organiser joins, and not someone who is then given a link
 */
export function openAdding(session, isSelf) {
  const [name, token] = [nameInput(), newToken()];
  openAsking(session, t(isSelf ? "tournament.play_too" : "tournament.add"), (finish) => {
    const add = async () => {
      if (isSelf) return finish(session.join(name.value).then(() => !session.problem));
      const added = session.ask("players", { name: name.value, token, organiser: session.organiser });
      if (await finish(added)) openPlayersLink(session, name.value, token);
    };
    return [form("add", t(isSelf ? "tournament.join" : "menu.save"), add, field(t("results.name"), name))];
  });
  name.focus();
}

/** @type {(session: Session, player: number) => void} */
export function openPlayer(session, player) {
  const ranked = session.state?.players.find((one) => one.player === player);
  if (!ranked) return;
  const [name, token] = [nameInput(ranked.name), newToken()];
  const sheet = openAsking(session, ranked.label, (finish) => {
    const rename = () => finish(session.change({ type: "rename", player, name: name.value }));
    const relink = async () => {
      if (await finish(session.change({ type: "relink", player, token })))
        openPlayersLink(session, ranked.label, token);
    };
    const remove = () => {
      sheet.close();
      const warning = t("tournament.remove.warning", { name: inSentence(session, player) });
      confirmAction(t("tournament.remove"), warning, () => session.change({ type: "remove", player }));
    };
    return [
      form("rename", t("tournament.rename"), rename, field(t("results.name"), name)),
      button({ "data-action": "relink" }, relink, t(ranked.left ? "tournament.bring_back" : "tournament.relink")),
      el("p", { class: "quiet" }, t("tournament.relink.note")),
      ranked.left ? "" : button({ class: "button grave", "data-action": "remove" }, remove, t("tournament.remove")),
    ];
  });
}

/**
 * Pauses a game, ends it, or corrects its result.
 * @param {Session} session
 * @param {number} round
 * @param {Pairing} pairing
 * @param {() => void} [onChanged]
 * @param {string} [note]
 */
export function openGame(session, round, pairing, onChanged, note) {
  const { number, south, north, winner, outcome } = pairing;
  const names = { south: inSentence(session, south), north: inSentence(session, north) };
  const seen = winner ? undefined : session.boards.get(number);
  const sheet = openAsking(session, `${names.south} – ${names.north}`, (finish) => {
    /** @param {Change} change */
    const act = async (change) => {
      const now = round === session.state?.round && session.games.find((game) => game.number === number);
      // What was chosen to end a game must not replace the result that it has come to by itself.
      if (!winner && now && now.winner) {
        sheet.close();
        return openGame(session, round, now, onChanged, t("tournament.ended_meanwhile"));
      }
      if (await finish(session.change(change))) onChanged?.();
    };
    /** @type {(action: string, label: string, change: Change, isSo?: boolean) => HTMLElement} */
    const choice = (action, label, change, isSo) => {
      // A result can be changed again, but a game that has been ended cannot go on.
      const choose = () =>
        winner ? act(change) : confirmAction(label, t("tournament.decide.warning"), () => act(change));
      return button({ "data-action": action, "aria-pressed": winner && String(isSo) }, choose, label);
    };
    /** @type {(action: string, label: string, given: Winner, forfeit?: boolean) => HTMLElement} */
    const result = (action, label, given, forfeit = false) => {
      const isSo = given === winner && forfeit === (outcome === "forfeited") && outcome !== "not_played";
      return choice(action, label, { type: "result", round, number, winner: given, forfeit }, isSo);
    };
    const paused = !seen?.paused;
    const pause = () => act({ type: "pause", round, number, paused });
    return [
      note ? el("p", { role: "status" }, note) : "",
      seen?.clock ? button({ "data-action": "pause" }, pause, t(`tournament.${paused ? "pause" : "resume"}`)) : "",
      winner ? "" : choice("count", t("tournament.count"), { type: "count", round, number }),
      result("south", t("ended.won.they", { name: names.south }), "south"),
      result("draw", t("ended.drawn"), "draw"),
      result("north", t("ended.won.they", { name: names.north }), "north"),
      el("hr"),
      result("south-absent", t("tournament.absent", { name: names.south }), "north", true),
      result("north-absent", t("tournament.absent", { name: names.north }), "south", true),
      result("nobody", t("tournament.both_absent"), "nobody"),
    ];
  });
}
