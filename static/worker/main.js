// The service worker: it shows alerts, and says when there is no network. It caches nothing, so no script is ever stale.

/** @import { KeptSeats, ListedSeat } from "../js/protocol.js" */

import { closeNotifications, subscriptionFor } from "../js/push.js";
import { showBadge } from "../js/waiting.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** A notification must not wait long for anything. */
const TIMEOUT_MS = 3000;

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function ask(path, options) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), TIMEOUT_MS);
  const response = await fetch(`api/${path}`, { ...options, signal: abort.signal });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.json();
}

/** @returns {Promise<KeptSeats>} */
const keptSeats = () => ask("browser/kept", { method: "POST", headers: { "x-siembra-page": "1" } });

function readersLanguage() {
  const wanted = new URLSearchParams(location.search).get("language");
  return Object.keys(OFFLINE).find((tag) => tag === wanted) ?? "en";
}

function offlinePage() {
  const language = readersLanguage();
  const html = `<!doctype html><html lang="${language}"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>Siembra</title>
<main style="font:1.2rem/1.5 system-ui,sans-serif;max-width:26rem;margin:25vh auto 0;padding:1rem;text-align:center">
<h1 style="font-family:Georgia,serif">Siembra</h1><p>${OFFLINE[language]}</p></main>
<script>setInterval(() => fetch(location.href, { method: "HEAD" }).then(() => location.reload(), () => {}), 3000)</script>`;
  return new Response(html, { status: 503, headers: { "content-type": "text/html; charset=utf-8" } });
}

/** @param {{title: string, body: string, language: string, watch_id: string, tournament: string | null}} alert */
async function notify({ title, body, language, watch_id, tournament }) {
  // An alert cannot name the room's id, which only this browser's cookies hold.
  const { seats } = await keptSeats().catch(() => ({ seats: [] }));
  // Failing that, the watch link offers the seat, and a tournament's page leads to it.
  const id = seats.find((seat) => seat.watch_id === watch_id)?.id;
  const path = !id && tournament ? `t/${tournament}#play` : `r/${id ?? watch_id}`;
  const data = { url: new URL(path, location.href).href, room: watch_id };
  const options = { body, data, lang: language, tag: watch_id, renotify: true, icon: "static/any/icon-192.png" };
  // Safari ignores the tag, and would keep them all.
  await closeNotifications(worker.registration, watch_id).catch(console.warn);
  await worker.registration.showNotification(title, options);
  if (seats.length > 0) await showBadge(seats, (room) => ask(`rooms/${room}`));
}

/** The browser has ended its subscription, and a player who waits for an alert has no reason to open the page. */
async function subscribeAgain() {
  const [{ push_key }, { seats }] = await Promise.all([ask("server"), keptSeats()]);
  if (!push_key) return;
  const subscription = await subscriptionFor(worker.registration.pushManager, push_key);
  const askFor = (/** @type {ListedSeat} */ { id, token }) => {
    const body = JSON.stringify({ token, subscription, language: readersLanguage() });
    return ask(`rooms/${id}/alerts`, { method: "POST", body });
  };
  await Promise.allSettled(seats.filter(({ mode }) => mode === "online").map(askFor));
}

/** @param {string} url */
async function open(url) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find((one) => one.url.startsWith(url));
  await (page ? page.focus() : worker.clients.openWindow(url));
}

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate") event.respondWith(fetch(event.request).catch(offlinePage));
});

worker.addEventListener("push", (event) => event.waitUntil(notify(event.data?.json())));

worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data.url));
});
