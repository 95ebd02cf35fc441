// Making a room or a tournament, on a server that may want a password for it.

/** @import { NewRoom } from "./protocol.js" */

import { errorCode, request } from "./api.js";
import { historySettled } from "./back.js";
import { openSheet } from "./controls.js";
import { el, setText } from "./dom.js";
import { tickOff } from "./ladder.js";
import { showRefusal } from "./problem.js";
import { enterRoom } from "./seats.js";
import { readStored, store, unstore } from "./storage.js";
import { errorText, t } from "./texts.js";

/** The latest guess, which outlasts a failure that was not its fault. */
/** @type {string | undefined} */
let password;

/**
 * @param {boolean} again whether the last one typed was wrong
 * @returns {Promise<string | undefined>} nothing if the reader gives up
 */
function askPassword(again) {
  const attributes = { type: "password", autocomplete: "current-password", required: true, autofocus: true };
  const input = el("input", { ...attributes, "aria-invalid": `${again}`, "aria-describedby": "password-note" });
  const note = again
    ? el("p", { id: "password-note", class: "problem", role: "alert" }, errorText("bad_password"))
    : el("p", { id: "password-note" }, t("password.why"));
  const field = el("label", { class: "field" }, el("span", {}, t("password.label")), input);
  const submit = el("button", { class: "button primary", value: "typed" }, t("room.sit"));
  const sheet = openSheet("password", t("room.new_game"), el("form", { method: "dialog" }, note, field, submit));
  return new Promise((resolve) => {
    sheet.addEventListener("close", () => resolve(sheet.returnValue === "typed" ? input.value : undefined));
  });
}

/**
 * @param {"rooms" | "tournaments"} kind
 * @param {object} settings
 * @returns {Promise<{id: string, token: string, watch_id: string} | null>} null if the reader had no password to give
 */
export async function create(kind, settings) {
  password ??= readStored("password") ?? undefined;
  for (let asked = false; ; asked = true) {
    try {
      const made = await request(kind, { ...settings, password, language: document.documentElement.lang });
      if (password) store("password", password);
      return made;
    } catch (error) {
      if (errorCode(error) !== "bad_password") throw error;
    }
    unstore("password");
    password = await askPassword(asked);
    if (!password) return null;
  }
}

/**
 * Makes a room and goes to it.
 * @param {NewRoom} room
 * @param {HTMLButtonElement[]} buttons that must not make a second one meanwhile
 * @param {HTMLElement} problem where to say why it was not made
 */
export async function startRoom(room, buttons, problem) {
  /** @param {boolean} busy */
  const setBusy = (busy) => {
    for (const button of buttons) button.disabled = busy;
  };
  if (buttons.some((button) => button.disabled)) return;
  setBusy(true);
  setText(problem, "");
  const made = await create("rooms", room).catch((error) => showRefusal(problem, error, room.game));
  if (!made) return setBusy(false);
  // A game from a chosen position says nothing of how far the reader has climbed.
  if (room.position || room.moves?.length) tickOff(made.watch_id, 1);
  // The Back button can bring the page back just as it was left.
  addEventListener("pagehide", () => setBusy(false), { once: true });
  await historySettled();
  enterRoom(made.id, made.token);
}
