// The address follows the board, so that a reload, a change of language and Back all keep the place.

import { historySettled } from "../back.js";

/** Browsers ration changes of address, and a held key would use them all up. */
const GAP_MS = 350;

/** The fragment that is on show. */
let shown = "";
let timer = 0;
let open = () => {};

function write() {
  timer = 0;
  if (location.hash === shown) return;
  // The entry of an open sheet is about to go, and the address would go with it.
  if (!history.state?.extra) history.replaceState(history.state, "", shown);
  timer = setTimeout(write, GAP_MS);
}

/** @param {string} fragment what the page has come to show */
export function keepAddress(fragment) {
  shown = fragment;
  if (!timer) write();
}

/**
 * Opens something else, from which Back returns.
 * @param {string} fragment
 * @param {string} [warnings] to show with it
 */
export async function goTo(fragment, warnings) {
  await historySettled();
  write();
  history.pushState({ ...history.state, warnings }, "", fragment);
  open();
}

/** @param {() => void} show shows what the address names, now and whenever the reader changes it */
export function followAddress(show) {
  open = () => {
    clearTimeout(timer);
    [shown, timer] = [location.hash, 0];
    show();
  };
  addEventListener("hashchange", () => location.hash !== shown && open());
  open();
}
