// The reader's settings. They follow other tabs, and last for this page even where storage is blocked.

import { readStored, store, watchStored } from "./storage.js";

/** Each setting's values, its default first. */
export const PREFS = {
  speed: ["normal", "slow", "fast", "instant"],
  sound: ["on", "off"],
  theme: ["auto", "light", "dark"],
};

/** @typedef {keyof typeof PREFS} PrefName */

/** @type {Partial<Record<PrefName, string>>} */
const unsaved = {};
const changes = /* @__PURE__ */ new EventTarget();

/** @param {PrefName} name */
export function pref(name) {
  const value = unsaved[name] ?? readStored(name);
  return value !== null && PREFS[name].includes(value) ? value : PREFS[name][0];
}

/**
 * @param {PrefName} name
 * @param {string} value
 */
export function setPref(name, value) {
  unsaved[name] = store(name, value) ? undefined : value;
  changes.dispatchEvent(new Event(name));
}

/**
 * @param {PrefName} name
 * @param {() => void} onChange
 */
export function watchPref(name, onChange) {
  changes.addEventListener(name, onChange);
  watchStored(name, onChange);
}

export const darkDevice = matchMedia("(prefers-color-scheme: dark)");

/** The browser's own ground and bars follow too, even before the style sheet has come. */
export function applyTheme() {
  const isDark = pref("theme") === "auto" ? darkDevice.matches : pref("theme") === "dark";
  const root = document.documentElement;
  root.dataset.theme = root.style.colorScheme = isDark ? "dark" : "light";
  document.querySelector('meta[name="theme-color"]')?.setAttribute("content", isDark ? "#1b1611" : "#f8f1e4");
}
