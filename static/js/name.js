// The name that the reader plays under, if they want one.

import { el } from "./dom.js";
import { readStored, store } from "./storage.js";
import { t } from "./texts.js";

/** The server's limit. */
const LONGEST_NAME = 30;

let name = readStored("name") ?? "";

export function playerName() {
  return name || undefined;
}

/** @param {(name: string) => void} [onChange] called once the reader has finished typing */
export function nameField(onChange) {
  const attributes = { name: "name", value: name, maxlength: LONGEST_NAME, autocomplete: "nickname", dir: "auto" };
  const input = el("input", attributes);
  input.addEventListener("input", () => {
    name = input.value.replace(/\s+/g, " ").trim();
    store("name", name);
  });
  input.addEventListener("change", () => onChange?.(name));
  return el("label", { class: "field" }, el("span", {}, t("room.name")), input);
}
