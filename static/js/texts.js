// All visible text comes from lang/*.json through `t`.

import { persist } from "./retry.js";

/** @typedef {Record<string, string | number>} Params */

/** @type {Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>} */
let texts = {};
let plurals = new Intl.PluralRules("en");

/** @param {string} language */
export async function loadTexts(language) {
  texts = await persist(async () => {
    const response = await fetch(new URL(`../lang/${language}.json`, import.meta.url));
    if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
    return response.json();
  });
  plurals = new Intl.PluralRules(language);
  document.documentElement.lang = language;
}

/** @param {string} key */
export function hasText(key) {
  return Object.hasOwn(texts, key);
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
 * @param {import("./types.js").OptionValue} value
 */
export function optionText(name, value) {
  return typeof value === "number" ? t(`option.${name}.count`, { count: value }) : t(`option.${name}.${value}`);
}
