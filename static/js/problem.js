import { errorCode, Refusal } from "./api.js";
import { setText } from "./dom.js";
import { errorText, hasText, t } from "./texts.js";

/**
 * Why a request failed, in the reader's language.
 * @param {unknown} error
 */
export function refusalText(error) {
  const flaw = error instanceof Refusal ? error.fault.flaw : null;
  const key = `flaw.${flaw?.kind}`;
  return flaw && hasText(key) ? t(key, { name: t(`name.${flaw.side}`) }) : errorText(errorCode(error));
}

/**
 * @param {HTMLElement} line
 * @param {unknown} error
 */
export function showRefusal(line, error) {
  setText(line, refusalText(error));
  line.scrollIntoView({ block: "nearest" });
}
