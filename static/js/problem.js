import { errorCode, Refusal } from "./api.js";
import { setText } from "./dom.js";
import { errorText, hasText, t } from "./texts.js";

/**
 * Why a request failed, in the reader's language.
 * @param {unknown} error
 * @param {string} [game] one that may have its own words for the cause
 */
export function refusalText(error, game) {
  const own = `game.${game}.${errorCode(error)}`;
  if (hasText(own)) return t(own);
  const flaw = error instanceof Refusal ? error.fault.flaw : null;
  const key = `flaw.${flaw?.kind}`;
  return flaw && hasText(key) ? t(key, { name: t(`name.${flaw.side}`) }) : errorText(errorCode(error));
}

/**
 * @param {HTMLElement} line
 * @param {unknown} error
 * @param {string} [game]
 */
export function showRefusal(line, error, game) {
  setText(line, refusalText(error, game));
  line.scrollIntoView({ block: "nearest" });
}
