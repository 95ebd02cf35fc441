import { alertStatus, explainInstalling, maySwitchAlerts, turnAlertsOff, turnAlertsOn } from "./alerts.js";
import { button, openSheet, segments, tool } from "./controls.js";
import { el } from "./dom.js";
import { LANGUAGES, rankedLanguages, switchLanguage } from "./language.js";
import { aboutLink } from "./links.js";
import { PREFS, pref, setPref } from "./prefs.js";
import { t } from "./texts.js";

/** As many as fit a phone. The settings list them all. */
const LANGUAGES_IN_VIEW = 3;

/** @type {typeof PREFS} each setting's values, in the order shown */
const SETTINGS = { ...PREFS, speed: ["slow", "normal", "fast", "instant"] };

/** @param {string[]} languages */
function languageSwitch(languages) {
  const buttons = languages.sort().map((lang) => {
    const current = lang === document.documentElement.lang;
    const attributes = { class: null, lang, "aria-current": current && "true" };
    return button(attributes, () => current || switchLanguage(lang), LANGUAGES[lang]);
  });
  return el("div", { class: "languages", role: "group", "aria-label": t("settings.language") }, ...buttons);
}

function toggleFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch(console.warn);
}

function fullScreenLabel() {
  return t(document.fullscreenElement ? "settings.leave_full_screen" : "settings.full_screen");
}

/** @returns {HTMLElement} the switch, or why there can be none */
function alertsField() {
  const status = alertStatus();
  if (status === "install") return button({ "data-action": "install" }, explainInstalling, t("install.heading"));
  if (!maySwitchAlerts()) return el("p", { class: "quiet" }, t(`alerts.${status}`));
  const choices = ["on", "off"].map((value) => ({ value, label: t(`settings.alerts.${value}`) }));
  const field = segments(t("settings.alerts"), choices, status === "on" ? "on" : "off", async (value) => {
    await (value === "on" ? turnAlertsOn() : turnAlertsOff()).catch(console.warn);
    if (value === "on" && alertStatus() !== "on") field.replaceWith(alertsField());
  });
  return field;
}

function openSettings() {
  const names = /** @type {(keyof typeof PREFS)[]} */ (Object.keys(SETTINGS));
  const fields = names.map((name) => {
    const choices = SETTINGS[name].map((value) => ({ value, label: t(`settings.${name}.${value}`) }));
    return segments(t(`settings.${name}`), choices, pref(name), (value) => setPref(name, value));
  });
  const fill = () => {
    sheet.close();
    toggleFullScreen();
  };
  const fullScreen = button({ hidden: !document.fullscreenEnabled }, fill, fullScreenLabel());
  const languages = languageSwitch(rankedLanguages());
  const sheet = openSheet(
    "settings",
    t("settings.heading"),
    languages,
    ...fields,
    alertsField(),
    fullScreen,
    aboutLink(),
  );
}

/** Adds the language switch and the settings to the page's header. */
export function fillMasthead() {
  const languages = languageSwitch(rankedLanguages().slice(0, LANGUAGES_IN_VIEW));
  const settings = tool("settings", "settings", t("settings.heading"), openSettings);
  document.querySelector(".masthead")?.append(languages, settings);
}
