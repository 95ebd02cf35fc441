import { el } from "./dom.js";
import { assetUrl } from "./site.js";

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * Adds a style sheet that a page's first load does without. One that failed is asked for again next time.
 * @param {"replay" | "review"} name
 */
export function loadStyles(name) {
  const loading =
    sheets.get(name) ??
    new Promise((resolve, reject) => {
      const link = el("link", { rel: "stylesheet", href: assetUrl(`css/${name}.css`).href });
      link.onload = resolve;
      link.onerror = () => {
        link.remove();
        sheets.delete(name);
        reject(new Error(`${link.href} did not load`));
      };
      document.head.append(link);
    });
  sheets.set(name, loading);
  return loading;
}
