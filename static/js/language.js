// Which language the reader gets: their own choice, else the browser's, else English.

import { keepInTab, readFromTab, readStored, store } from "./storage.js";

const FALLBACK_LANGUAGE = "en";

/** Each language's name in itself, by its tag. */
export const LANGUAGES = LANGUAGE_NAMES;

/** @param {string | null} wanted a tag such as `es-MX` */
function offered(wanted) {
  /** @param {string | undefined} tag */
  const find = (tag) => Object.keys(LANGUAGES).find((one) => one.toLowerCase() === tag?.toLowerCase());
  return find(wanted ?? undefined) ?? find(wanted?.split("-")[0]) ?? [];
}

/** Every language on offer, the likeliest to suit this reader first. */
export function rankedLanguages() {
  const wanted = [readFromTab("language"), readStored("language"), ...navigator.languages, FALLBACK_LANGUAGE];
  return [...new Set([...wanted.flatMap(offered), ...Object.keys(LANGUAGES)])];
}

/** @param {string} language */
export function switchLanguage(language) {
  if (!store("language", language)) keepInTab("language", language);
  location.reload();
}
