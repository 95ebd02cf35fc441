/** @import { Addresses } from "../protocol.js" */

import { request } from "../api.js";
import { problemLine } from "../controls.js";
import { el, showPage } from "../dom.js";
import { startPage } from "../page.js";
import { showRefusal } from "../problem.js";
import { persist } from "../retry.js";
import { addTexts, fetchTexts, t } from "../texts.js";

const TOPICS = ["stored", "kept", "browser", "report"];

/** @param {string} contact as the operator wrote it */
function contactLine(contact) {
  const isMail = /^[^\s@:]+@[^\s@]+$/.test(contact);
  const href = isMail ? `mailto:${contact}` : /^(https?:\/\/|mailto:)\S+$/.test(contact) && contact;
  return el("p", { class: "contact" }, el(href ? "a" : "bdi", { href }, contact));
}

startPage(async () => {
  const { lang } = document.documentElement;
  const [texts, problem] = [fetchTexts(`about/${lang}`), problemLine()];
  showPage(problem);
  /** @type {Addresses} */
  const { contact, keep_days, version } = await persist(
    () => request("server"),
    (error) => showRefusal(problem, error),
  );
  addTexts(lang, await texts);
  document.title = `${t("home.about")} · Siembra`;
  const days = { count: keep_days, unstarted: Math.min(7, keep_days) };
  const topics = TOPICS.flatMap((topic) => [
    el("h2", {}, t(`about.${topic}`)),
    el("p", {}, t(`about.${topic}.text`, days)),
  ]);
  const operator = contact ? contactLine(contact.trim()) : el("p", { class: "quiet" }, t("about.no_contact"));
  showPage(el("h1", {}, t("home.about")), el("p", {}, t("about.lead", { version })), ...topics, operator);
});
