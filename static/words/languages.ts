const FALLBACK = "en";

/** `wanted` is a tag such as `es-MX`. */
function offered(wanted: unknown): string[] {
  const find = (tag: string): string | undefined =>
    Object.keys(LANGUAGE_NAMES).find((one) => one.toLowerCase() === tag.toLowerCase());
  const found = find(`${wanted}`) ?? find(`${wanted}`.split("-")[0]);
  return found ? [found] : [];
}

/** The languages on offer that the reader may know, the likeliest first: their choice, the browser's, and English. */
export function rankedLanguages(choice: string | undefined): string[] {
  return [...new Set([choice, ...navigator.languages, FALLBACK].flatMap(offered))];
}
