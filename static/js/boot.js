// Runs inside the document, before the page's own script has arrived. It asks at once for all that the first view
// needs, since on a phone's network each step that waits for another costs a round trip.

import { syncGames } from "./kept-games.js";
import { rankedLanguages } from "./language.js";
import { applyTheme } from "./prefs.js";
import { seatToken } from "./seats.js";
import { roomIdHere, socketUrl } from "./site.js";
import { keepInTab } from "./storage.js";
import { fetchTexts } from "./texts.js";

// Where storage is blocked, the reader's choice travels to a new room in the fragment.
const carried = location.hash.match(/[#&]language=([\w-]+)/);
if (carried) keepInTab("language", carried[1]);

const root = document.documentElement;
const [language] = rankedLanguages();
const isRoom = root.dataset.page === "room";
applyTheme();

// An error's cause came with Chrome 93, Safari 15 and Firefox 91, which are the oldest that the page is built for.
if ("cause" in new Error("", { cause: true })) {
  root.dataset.supported = "";
  const synced = root.dataset.page === "home" || (isRoom && !seatToken(roomIdHere())) ? syncGames() : undefined;
  const texts = Promise.all([language, `games/${root.dataset.games}/${language}`].map(fetchTexts)).then(
    ([common, ofGames]) => ({ ...common, ...ofGames }),
  );
  window.booted = { language, texts, synced, early: isRoom ? greet(synced) : undefined };
} else {
  addEventListener("DOMContentLoaded", () => {
    const sentence = document.querySelector(".too-old");
    if (sentence) sentence.textContent = TOO_OLD[language];
    root.lang = language;
  });
}

/**
 * Opens the room's socket and says hello, and keeps what comes until the page takes the socket over.
 * @param {Promise<unknown>} [synced] a token may yet come from the cookies
 */
function greet(synced) {
  const id = roomIdHere();
  const socket = new WebSocket(socketUrl(`rooms/${id}`));
  const early = { socket, heard: /** @type {string[]} */ ([]), hasGreeted: false };
  // Which of two tokens to use, when the address has one, is for the page to decide.
  const mayGreet = !location.hash.includes("seat=");
  socket.onmessage = ({ data }) => early.heard.push(data);
  socket.onopen = async () => {
    await synced;
    if (!mayGreet || window.booted?.early !== early || socket.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify({ type: "hello", token: seatToken(id) ?? undefined, changes: true }));
    early.hasGreeted = true;
  };
  return early;
}
