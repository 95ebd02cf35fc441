// A room's link and the ways to pass it on. All of them but the share sheet work on plain http.

import { fetchAddresses } from "../api.js";
import { button } from "../controls.js";
import { el, setAttributes, setText } from "../dom.js";
import { icon } from "../icons.js";
import { roomUrl, siteUrl } from "../site.js";
import { t } from "../texts.js";

const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/**
 * @param {HTMLInputElement} input
 * @returns {Promise<boolean>} whether it worked. If not, the text is left selected
 */
async function copy(input) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    // On plain http there is no `navigator.clipboard`, and this is the only way.
    return document.execCommand("copy");
  }
}

export class ShareLink {
  #id;
  #token;
  #input;
  #advice = el("div", { class: "advice", "aria-live": "polite" });
  #checked = false;
  /** Lazy, so it is fetched only once it is shown. */
  qr = el("img", { class: "qr", loading: "lazy", alt: t("share.qr_of"), width: 320, height: 320 });

  /**
   * @param {"invite" | "watch" | "device"} kind
   * @param {string} id
   * @param {string | null} [token] makes it a private link to a seat
   */
  constructor(kind, id, token = null) {
    const input = el("input", { readonly: true, "data-link": kind, "aria-label": t(`share.${kind}`) });
    input.addEventListener("focus", () => input.select());
    this.#id = id;
    this.#token = token;
    this.#input = input;
    this.#show(roomUrl(id).href);

    const outcome = el("p", { class: "outcome", role: "status" });
    const onCopy = async () => setText(outcome, t((await copy(input)) ? "share.copied" : "share.copy_yourself"));
    // Closing the sheet without choosing is a rejection too.
    const onSend = () => navigator.share({ url: input.value }).catch(console.warn);
    const native = "share" in navigator;
    const send = { class: "button primary", "data-action": `send-${kind}`, hidden: !native };
    const copying = { class: native ? "button" : "button primary", "data-action": `copy-${kind}` };
    const ways = [
      button(send, onSend, icon("share"), t("share.send")),
      button(copying, onCopy, icon("copy"), t("share.copy")),
    ];
    this.element = el("div", { class: "link" }, input, el("div", { class: "ways" }, ...ways), outcome, this.#advice);
  }

  /** Finds out whether others can open the link, and offers a better address if they cannot. */
  async check() {
    if (this.#checked) return;
    this.#checked = true;
    const { public_url, lan_urls } = await fetchAddresses().catch(() => ({ public_url: null, lan_urls: [] }));
    if (public_url) this.#showAt(public_url);
    if (!LOOPBACK.test(new URL(this.#input.value).hostname)) return;
    const offers = lan_urls.map((site) => {
      const use = () => {
        this.#showAt(site);
        setText(warning, t("share.lan"));
      };
      return button({ "data-action": "use-lan" }, use, t("share.use_lan", { address: new URL(site).host }));
    });
    const warning = el("p", {}, t("share.localhost"), offers.length > 0 ? "" : ` ${t("share.no_lan")}`);
    this.#advice.replaceChildren(warning, ...offers);
  }

  /** @param {string} site */
  #showAt(site) {
    this.#show(`${site.replace(/\/$/, "")}/r/${this.#id}`);
  }

  /** @param {string} link */
  #show(link) {
    this.#input.value = this.#token ? `${link}#seat=${this.#token}` : link;
    // The server draws the code from a URL, where a token must never go.
    if (!this.#token) setAttributes(this.qr, { src: siteUrl(`api/qr?${new URLSearchParams({ text: link })}`).href });
  }
}
