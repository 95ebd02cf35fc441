// A link and the ways to pass it on. All of them but the share sheet work on plain http.

import { fetchAddresses } from "./api.js";
import { button } from "./controls.js";
import { el, setAttributes, setText } from "./dom.js";
import { icon } from "./icons.js";
import { siteUrl } from "./site.js";
import { t } from "./texts.js";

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
  #path;
  #sentence;
  #onAddress;
  #url = "";
  #input;
  #advice = el("div", { class: "advice", "aria-live": "polite" });
  #checked = false;
  /** Lazy, so it is fetched only once it is shown. */
  qr = el("img", { class: "qr", loading: "lazy", alt: t("share.qr_of"), width: 320, height: 320 });

  /**
   * @param {"invite" | "watch" | "device" | "game" | "carry" | "position" | "tournament" | "wall"} kind
   * @param {string} path from the site's root. One with a fragment has no QR code
   * @param {string} [sentence] to send before it
   * @param {(url: string) => void} [onAddress] hears of the link, and of each better one
   */
  constructor(kind, path, sentence = "", onAddress = () => {}) {
    const input = el("input", { readonly: true, "data-link": kind, "aria-label": t(`share.${kind}`) });
    input.addEventListener("focus", () => input.select());
    this.#path = path;
    this.#sentence = sentence;
    this.#onAddress = onAddress;
    this.#input = input;
    this.#showAt(siteUrl("").href);

    const outcome = el("p", { class: "outcome", role: "status" });
    const onCopy = async () => setText(outcome, t((await copy(input)) ? "share.copied" : "share.copy_yourself"));
    // Closing the sheet without choosing is a rejection too.
    const onSend = () => navigator.share({ url: this.#url, ...(sentence && { text: sentence }) }).catch(console.warn);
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
    if (!LOOPBACK.test(new URL(this.#url).hostname)) return;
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
    const text = `${site.replace(/\/$/, "")}/${this.#path}`;
    this.#url = text;
    this.#onAddress(text);
    this.#input.value = `${this.#sentence} ${text}`.trim();
    // The server draws the code from a URL, where a secret must never go.
    if (!text.includes("#")) setAttributes(this.qr, { src: siteUrl(`api/qr?${new URLSearchParams({ text })}`).href });
  }

  get url() {
    return this.#url;
  }
}
