// Takes the reader's games to another device, or brings them from one.

import { allKept } from "../../kept/keeper.ts";
import { receive, send } from "../../kept/transfer.ts";
import { errorCode } from "../api.js";
import { historySettled } from "../back.js";
import { openSheet, problemLine } from "../controls.js";
import { el, setText } from "../dom.js";
import { carriedGames } from "../kept-games.js";
import { ShareLink } from "../share-link.js";
import { siteUrl } from "../site.js";
import { errorText, t } from "../texts.js";
import { qrPicture } from "./qr.js";

/** For an installed app, which has no address bar. It takes a game's own link too. */
function pasteForm() {
  const input = el("input", { name: "link", required: true, autocomplete: "off", inputmode: "url" });
  const problem = problemLine();
  const field = el("label", { class: "field" }, el("span", {}, t("carry.paste")), input);
  const form = el("form", {}, field, el("button", { class: "button" }, t("carry.go")), problem);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const path = input.value.match(/#games=\S+|r\/[0-9a-f]{32}(#\w+=\w+)?/)?.[0];
    if (!path) return setText(problem, t("carry.not_a_link"));
    form.closest("dialog")?.close();
    historySettled().then(() => location.assign(siteUrl(path)));
  });
  return form;
}

export async function openCarry() {
  if (document.querySelector("dialog.carry")) return;
  const [games, place] = [carriedGames(), el("p", { role: "status" })];
  openSheet("carry", t("carry.name"), place, pasteForm());
  if (games.length === 0) return setText(place, t("carry.how"));
  setText(place, t("link.connecting"));
  try {
    const link = new ShareLink("carry", `#games=${await send(allKept())}`);
    await link.check();
    const src = qrPicture(link.url);
    const qr = src ? [el("img", { class: "qr", src, alt: t("share.qr_of"), width: 320, height: 320 })] : [];
    const warning = t("carry.about");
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
    await receive(text.slice(0, 32));
  } catch (error) {
    const isLinkAtFault = String(error).includes("transfer") || navigator.onLine;
    openSheet(
      "carry-failed",
      t("carry.name"),
      el("p", {}, isLinkAtFault ? t("carry.expired") : errorText(errorCode(error))),
    );
  }
}
