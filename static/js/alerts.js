// Turn alerts on this device. Once they are allowed, every game with a person gets them.

import { closeNotifications, subscriptionFor } from "../net/push.ts";
import { request } from "./api.js";
import { button, openSheet } from "./controls.js";
import { el } from "./dom.js";
import { carriedGames, isWithPerson } from "./kept-games.js";
import { seatToken } from "./seats.js";
import { siteUrl } from "./site.js";
import { readList, readStored, store, unstore } from "./storage.js";
import { t } from "./texts.js";

const { pushKey = "" } = document.documentElement.dataset;

/** Some browsers allow alerts, and then have no push service to give them. */
let hasFailed = false;

/** @returns {"on" | "off" | "ask" | "insecure" | "install" | "unsupported" | "server" | "refused"} */
export function alertStatus() {
  if (!pushKey) return "server";
  if (!isSecureContext) return "insecure";
  if (!("PushManager" in window && "Notification" in window && "serviceWorker" in navigator)) {
    return navigator.standalone === false ? "install" : "unsupported";
  }
  if (Notification.permission === "denied") return "refused";
  if (readStored("alerts") === "off") return "off";
  if (Notification.permission !== "granted") return "ask";
  return hasFailed ? "unsupported" : "on";
}

/** Whether the switch can do anything. */
export const maySwitchAlerts = () => ["on", "off", "ask"].includes(alertStatus());

/** The service worker also says when there is no network, in the language that its address names. */
export async function startWorker() {
  const address = siteUrl(`worker.js?language=${document.documentElement.lang}`);
  await navigator.serviceWorker?.register(address).catch(console.warn);
}

const registration = () => navigator.serviceWorker?.getRegistration(siteUrl("")).catch(() => undefined);

async function subscribe() {
  await startWorker();
  const { pushManager } = await navigator.serviceWorker.ready;
  return subscriptionFor(pushManager, pushKey);
}

/**
 * Asks for the alerts of each game that lacks them.
 * @param {string} [open] the id of a room to ask for in any case
 */
export async function syncAlerts(open) {
  const games = carriedGames().filter(isWithPerson);
  if (alertStatus() !== "on" || games.length === 0) return;
  const subscription = await subscribe().catch(console.warn);
  hasFailed = !subscription;
  if (!subscription) return;
  const language = document.documentElement.lang;
  const target = `${language} ${subscription.endpoint}`;
  const [before, ...done] = readList("alerted");
  const ask = async (/** @type {{id: string, token: string}} */ { id, token }) => {
    if (before === target && id !== open && done.includes(id)) return [id];
    return request(`rooms/${id}/alerts`, { token, subscription, language }).then(
      () => [id],
      (error) => {
        hasFailed ||= error.fault?.code === "invalid_subscription";
        return [];
      },
    );
  };
  store("alerted", JSON.stringify([target, ...(await Promise.all(games.map(ask))).flat()]));
}

/**
 * Asks for the alerts of a player's coming games in a tournament.
 * @param {string} id
 */
export async function syncTournamentAlerts(id) {
  if (alertStatus() !== "on") return;
  const [subscription, language] = [await subscribe(), document.documentElement.lang];
  await request(`tournaments/${id}/alerts`, { token: seatToken(id), subscription, language });
}

/** Call it straight from a tap, or Safari will not ask. */
export async function turnAlertsOn() {
  unstore("alerts");
  await Notification.requestPermission();
  await syncAlerts();
}

export async function turnAlertsOff() {
  store("alerts", "off");
  await Promise.all(
    carriedGames()
      .filter(isWithPerson)
      .map(({ id }) => stopAlerts(id)),
  );
  // Then the push service refuses whatever a server that did not hear still sends.
  await (await (await registration())?.pushManager.getSubscription())?.unsubscribe();
}

/** @param {string} id of a room whose token is still here */
export async function stopAlerts(id) {
  const token = seatToken(id);
  store("alerted", JSON.stringify(readList("alerted").filter((done) => done !== id)));
  const endpoint = (await (await registration())?.pushManager?.getSubscription())?.endpoint;
  if (endpoint) await request(`rooms/${id}/alerts`, { token, endpoint }, "DELETE").catch(console.warn);
}

/** @param {string} watchId of a room that the reader now sees */
export async function closeNotification(watchId) {
  const worker = await registration();
  if (worker?.getNotifications) await closeNotifications(worker, watchId);
}

/** An iPhone gives alerts only to an app on its Home Screen, whose storage is apart from Safari's. */
export function explainInstalling() {
  const steps = ["share", "open", "games"].map((step) => el("li", {}, t(`install.${step}`)));
  const carry = button(
    { "data-action": "carry" },
    async () => (await import("./carry/sheet.js")).openCarry(),
    t("carry.name"),
  );
  openSheet("install", t("install.heading"), el("ol", {}, ...steps), carry);
}
