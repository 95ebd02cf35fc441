// Runs inside the document, before the page's own script has arrived. It asks at once for all that the first view
// needs, since on a phone's network each step that waits for another costs a round trip. It only guesses from what is
// stored: the page puts right whatever turns out otherwise.

import { PREFIX, parsed, storedText } from "./kept/storage.ts";
import { keepInTab, readFromTab } from "./kept/tab.ts";
import { request } from "./net/api.ts";
import type { EarlySocket } from "./net/connection.ts";
import type { KeptSeats } from "./net/protocol.d.ts";
import { roomIdHere, served, socketUrl } from "./net/site.ts";
import { applyTheme } from "./ui/theme.ts";
import { addressLanguage, rankedLanguages } from "./words/languages.ts";
import { fetchPart, fetchTexts } from "./words/texts.ts";

const stored = <Value>(name: string): Value | undefined =>
  (parsed(storedText(PREFIX + name)) as [number, Value] | undefined)?.[1];

/** Opens the room's socket and says hello, and keeps what comes until the page takes the socket over. */
function greet(cookies: Promise<KeptSeats | undefined>): EarlySocket {
  const id = roomIdHere();
  const socket = new WebSocket(socketUrl(`rooms/${id}`));
  const early: EarlySocket = { socket, heard: [] };
  socket.onmessage = ({ data }) => early.heard.push(data);
  socket.onopen = async () => {
    const seat = stored<{ token: string }>(`seat.${id}`) ?? (await cookies)?.seats.find((one) => one.id === id);
    if (window.booted?.early !== early || socket.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify({ type: "hello", token: seat?.token, changes: true }));
    early.token = seat?.token ?? null;
  };
  return early;
}

/** The page cannot start without its script and its styles, so it loads again once those that failed can be had. */
async function reloadFor(urls: string[]): Promise<void> {
  for (const url of urls) {
    const answer = await fetch(url).catch(() => undefined);
    // That header says that the server has another build by now.
    if (!answer?.ok && !answer?.headers.has("x-siembra-build")) return void setTimeout(reloadFor, 3000, urls);
  }
  keepInTab("reloaded_at", `${Date.now()}`);
  location.reload();
}

// Not twice running, since something may be blocking a file for good.
if (Date.now() - Number(readFromTab("reloaded_at")) > 20_000) {
  const failed: string[] = [];
  addEventListener(
    "error",
    ({ target }) => {
      const file = target as HTMLScriptElement & HTMLLinkElement;
      if (file.matches?.("script, [rel=stylesheet]")) failed.push(file.src ?? file.href);
    },
    true,
  );
  addEventListener("load", () => failed.length > 0 && reloadFor(failed));
}

const root = document.documentElement;
const language = addressLanguage() ?? rankedLanguages(stored("setting.language"))[0];
applyTheme(stored("setting.theme"));

// An error's cause came with Chrome 93, Safari 15 and Firefox 91, which are the oldest that the page is built for.
if ("cause" in new Error("", { cause: true })) {
  // What the server has drawn may stay on show meanwhile, if it is in the right language.
  root.dataset.supported = language === root.lang ? "readable" : "";
  const cookies = request<KeptSeats>("browser/kept", {}).catch(() => undefined);
  const isRoom = served("page") === "room";
  const early = isRoom && !stored(`device.${roomIdHere()}`) ? greet(cookies) : undefined;
  // A room's own texts are those of its sheets, and come with them.
  window.booted = { language, texts: fetchTexts(language, !isRoom), cookies, early };
} else {
  addEventListener("DOMContentLoaded", async () => {
    const sentence = document.querySelector(".too-old") as HTMLElement;
    sentence.textContent = `${(await fetchPart("server/", language))["browser.too_old"]}`
      .split("{site}")
      .join(served("site"));
    (sentence.previousSibling ? sentence : root).lang = language;
  });
}
