/** @import { State } from "../protocol.js" */

import { makeSheet } from "../controls.js";
import { el } from "../dom.js";
import { ShareLink } from "../share-link.js";
import { roomUrl } from "../site.js";
import { keepInTab } from "../storage.js";
import { t } from "../texts.js";

/** The watch-only link, for a class to scan. It covers the players' link, on the page and in the address bar. */
export class WatchSheet {
  #id;
  #watchId;
  #link;

  /**
   * @param {string} id the one in the page's address
   * @param {State} state
   */
  constructor(id, { watch_id }) {
    this.#id = id;
    this.#watchId = watch_id;
    this.#link = new ShareLink("watch", `r/${watch_id}`);
    const words = el("div", { class: "words" }, el("p", {}, t("share.watch_note")), this.#link.element);
    this.element = makeSheet("watch", t("share.watch"), this.#link.qr, words);
    this.element.addEventListener("close", () => history.replaceState(history.state, "", roomUrl(id)));
  }

  open() {
    keepInTab("room", this.#id);
    this.element.showModal();
    history.replaceState(history.state, "", roomUrl(this.#watchId));
    this.#link.check();
  }
}
