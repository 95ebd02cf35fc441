// The name that the reader plays under, if they want one.

import { el } from "./dom.js";
import { readStored, store } from "./storage.js";
import { t } from "./texts.js";

/** The server's limit. */
const LONGEST_NAME = 30;
const PAUSE_MS = 500;

const storedName = () => readStored("name") ?? "";

export function playerName() {
  return storedName() || undefined;
}

/** @param {(name: string) => void} [onChange] called at each pause in the typing, and when the reader leaves */
export function nameField(onChange) {
  let name = storedName();
  const attributes = { name: "name", value: name, autocomplete: "nickname", dir: "auto" };
  const input = el("input", { ...attributes, maxlength: 12 * LONGEST_NAME });
  let timer = 0;
  const finish = () => {
    if (timer) onChange?.(name);
    clearTimeout(timer);
    timer = 0;
  };
  input.addEventListener("input", () => {
    // In letters as a reader counts them. Where the browser cannot, the server says that it is too long.
    const letters = "Segmenter" in Intl ? [...new /** @type {any} */ (Intl).Segmenter().segment(input.value)] : [];
    if (letters.length > LONGEST_NAME) input.value = input.value.slice(0, letters[LONGEST_NAME].index);
    name = input.value.replace(/\s+/g, " ").trim();
    store("name", name);
    clearTimeout(timer);
    timer = setTimeout(finish, PAUSE_MS);
  });
  input.addEventListener("change", finish);
  if (onChange) document.addEventListener("visibilitychange", finish);
  return el("label", { class: "field" }, el("span", {}, t("room.name")), input);
}
