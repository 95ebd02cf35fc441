// Takes the reader's games to another device, or brings them from one.

import { errorCode, Refusal } from "../api.js";
import { openSheet, problemLine } from "../controls.js";
import { el, setText } from "../dom.js";
import { adoptGames, carriedGames, syncGames } from "../kept-games.js";
import { ShareLink } from "../share-link.js";
import { siteUrl } from "../site.js";
import { errorText, t } from "../texts.js";
import { pack, unpack } from "./parcel.js";
import { qrPicture } from "./qr.js";

/** For an installed app, which has no address bar. It takes a game's own link too. */
function pasteForm() {
  const input = el("input", { name: "link", required: true, autocomplete: "off", inputmode: "url" });
  const problem = problemLine();
  const field = el("label", { class: "field" }, el("span", {}, t("carry.paste")), input);
  const form = el("form", {}, field, el("button", { class: "button" }, t("carry.go")), problem);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const path = input.value.match(/#games=\S+|r\/[0-9a-f]{32}(#seat=\w+)?/)?.[0];
    if (!path) return setText(problem, t("carry.not_a_link"));
    form.closest("dialog")?.close();
    location.assign(siteUrl(path));
  });
  return form;
}

export async function openCarry() {
  if (document.querySelector("dialog.carry")) return;
  const [games, place] = [carriedGames(), el("p", { role: "status" })];
  openSheet("carry", t(games.length > 0 ? "carry.open" : "carry.bring"), place, pasteForm());
  if (games.length === 0) return setText(place, t("carry.how"));
  setText(place, t("link.connecting"));
  try {
    const link = new ShareLink("carry", `#games=${await pack(games)}`);
    await link.check();
    const src = qrPicture(link.url);
    const qr = src ? [el("img", { class: "qr", src, alt: t("share.qr_of"), width: 320, height: 320 })] : [];
    const warning = `${t("seat.device.warning")} ${isSecureContext ? t("carry.lasts") : ""}`;
    place.replaceWith(el("p", { class: "advice" }, warning), ...qr, link.element);
  } catch (error) {
    setText(place, errorText(errorCode(error)));
  }
}

export async function receiveFromAddress() {
  const text = location.hash.replace("#games=", "");
  // Before anyone can copy it.
  history.replaceState(history.state, "", location.pathname);
  try {
    adoptGames(await unpack(text));
    syncGames();
  } catch (error) {
    const isLinkAtFault = error instanceof Refusal ? error.fault.code === "not_found" : navigator.onLine;
    openSheet(
      "carry-failed",
      t("carry.bring"),
      el("p", {}, isLinkAtFault ? t("carry.expired") : errorText(errorCode(error))),
    );
  }
}
