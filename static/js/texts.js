// All visible text comes from lang/*.json through `t`.

import { persist } from "./retry.js";
import { fetchAsset } from "./site.js";

/** @typedef {Record<string, string | number>} Params */
/** @typedef {Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>} Texts */

/** @type {Texts} */
const texts = Object.create(null);
/** @type {Intl.PluralRules} */
let plurals;

/**
 * @param {string} name a language's tag, perhaps after a folder
 * @returns {Promise<Texts>}
 */
export function fetchTexts(name) {
  return persist(() => fetchAsset(`lang/${name}.json`));
}

/**
 * @param {string} language
 * @param {Texts} more
 */
export function addTexts(language, more) {
  Object.assign(texts, more);
  plurals = new Intl.PluralRules(language);
  document.documentElement.lang = language;
}

/** @param {string} key */
export function hasText(key) {
  return key in texts;
}

/**
 * The text for a key, with each `{name}` filled in. `count` picks among plural forms.
 * @param {string} key
 * @param {Params} [params]
 */
export function t(key, params = {}) {
  const entry = hasText(key) ? texts[key] : key;
  const text = typeof entry === "string" ? entry : (entry[plurals.select(Number(params.count))] ?? entry.other ?? key);
  return text.replace(/\{(\w+)\}/g, (placeholder, name) => String(params[name] ?? placeholder));
}

/** @param {string} code an error code of the API, which may be newer than this page */
export function errorText(code) {
  return hasText(`error.${code}`) ? t(`error.${code}`) : t("error.unknown", { code });
}

/**
 * @param {string} name a game's option
 * @param {import("./protocol.js").OptionValue} value
 */
export function optionText(name, value) {
  return typeof value === "number" ? t(`option.${name}.count`, { count: value }) : t(`option.${name}.${value}`);
}

/**
 * Such as "3 hours ago".
 * @param {number} time in milliseconds since 1970
 */
export function timeAgo(time) {
  const minutes = Math.floor((Date.now() - time) / 60_000);
  if (minutes < 1) return t("time.now");
  const format = new Intl.RelativeTimeFormat(document.documentElement.lang);
  if (minutes < 60) return format.format(-minutes, "minute");
  const hours = Math.floor(minutes / 60);
  return hours < 24 ? format.format(-hours, "hour") : format.format(-Math.floor(hours / 24), "day");
}
