import { errorCode } from "./api.js";
import { el } from "./dom.js";
import { errorText } from "./texts.js";

/** The server's detail is in English, so it is shown only where it tells the reader what to change. */
const DETAILED = ["invalid_position", "invalid_options"];

/**
 * @param {HTMLElement} line
 * @param {(Node | string)[]} words in the reader's language
 * @param {string} [detail] the server's message
 */
export function showProblem(line, words, detail) {
  line.replaceChildren(...words, ...(detail ? [" ", el("small", { lang: "en" }, detail)] : []));
  line.scrollIntoView({ block: "nearest" });
}

/**
 * Says why a request failed.
 * @param {HTMLElement} line
 * @param {unknown} error
 */
export function showRefusal(line, error) {
  const code = errorCode(error);
  showProblem(line, [errorText(code)], error instanceof Error && DETAILED.includes(code) ? error.message : undefined);
}
