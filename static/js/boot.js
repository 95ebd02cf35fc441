// Runs inside the document, before the page's own script has arrived. It asks at once for all that the first view
// needs, since on a phone's network each step that waits for another costs a round trip.

import { rankedLanguages } from "./language.js";
import { chosenTheme } from "./prefs.js";
import { roomIdHere, socketUrl } from "./site.js";
import { keepInTab } from "./storage.js";
import { fetchTexts } from "./texts.js";

// Where storage is blocked, the reader's choice travels to a new room in the fragment.
const carried = location.hash.match(/[#&]language=([\w-]+)/);
if (carried) keepInTab("language", carried[1]);

const root = document.documentElement;
const [language] = rankedLanguages();
root.dataset.theme = chosenTheme();

// An error's cause came with Chrome 93, Safari 15 and Firefox 91, which are the oldest that the page is built for.
if ("cause" in new Error("", { cause: true })) {
  root.dataset.supported = "";
  window.booted = {
    language,
    texts: fetchTexts(language),
    socket: root.dataset.page === "room" ? new WebSocket(socketUrl(roomIdHere())) : undefined,
  };
} else {
  addEventListener("DOMContentLoaded", () => {
    const sentence = document.querySelector(".too-old");
    if (sentence) sentence.textContent = TOO_OLD[language];
    root.lang = language;
  });
}
