/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/** Safari before 15.4 throws on the first, but there a tap gives a button no focus. */
export const KEYBOARD_FOCUS = /* @__PURE__ */ CSS.supports("selector(:focus-visible)") ? ":focus-visible" : ":focus";

/**
 * Makes an element. Strings become text nodes, so nothing here is ever parsed as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/**
 * Sets attributes that differ. `true` sets an empty one; `false`, `null` and `undefined` remove it.
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) {
      element.removeAttribute(name);
      continue;
    }
    const text = value === true ? "" : String(value);
    if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/**
 * Leaves equal text alone, because a screen reader repeats a live region that is rewritten.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Replaces everything below the masthead.
 * @param {...Node} children
 */
export function showPage(...children) {
  document.querySelector("main")?.replaceChildren(...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Node} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}
