/** @import { Session } from "./session.js" */

import { SIDES } from "../board/position.js";
import { button, makeSheet } from "../controls.js";
import { el, setText } from "../dom.js";
import { t } from "../texts.js";
import { nameOf } from "../words/voice.js";

/** For someone who came by the players' link and found both seats taken, perhaps one by their own other browser. */
export class LostSeatPanel {
  #asks;
  #inUse = el("p", { class: "quiet" }, t("seat.in_use"));
  element = el("div", { class: "full" });

  /** @param {Session} session */
  constructor(session) {
    this.#asks = SIDES.map((side) =>
      button({ "data-ask": side }, () => {
        sheet.close();
        session.askForSeat(side);
      }),
    );
    const sheet = makeSheet("lost-seat", t("seat.lost"), el("p", {}, t("seat.lost.how")), ...this.#asks, this.#inUse);
    const open = button({ "data-action": "my-seat" }, () => sheet.showModal(), t("seat.lost"));
    this.element.append(el("p", { class: "quiet" }, t("room.full")), open);
    this.sheet = sheet;
  }

  /** @param {Session} session */
  render(session) {
    const { askableSeats, crowdedOut, state } = session;
    this.element.hidden = !crowdedOut || Boolean(session.seatCode) || state?.mode !== "online";
    if (this.element.hidden) return this.sheet.close();
    for (const [index, side] of SIDES.entries()) {
      setText(this.#asks[index], t("seat.mine", { name: nameOf(side, session) }));
      this.#asks[index].disabled = !askableSeats.includes(side);
    }
    this.#inUse.hidden = askableSeats.length === SIDES.length;
  }
}
