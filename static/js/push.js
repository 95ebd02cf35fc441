// What both the page and the service worker ask of the browser's push machinery.

/**
 * The browser's subscription for this server's key, made if there is none.
 * @param {PushManager} manager
 * @param {string} serverKey in base64url
 */
export async function subscriptionFor(manager, serverKey) {
  const key = Uint8Array.from(atob(serverKey.replace(/-/g, "+").replace(/_/g, "/")), (byte) => byte.charCodeAt(0));
  const present = await manager.getSubscription();
  const presentKey = present?.options?.applicationServerKey;
  if (presentKey && new Uint8Array(presentKey).join() !== key.join()) await present.unsubscribe();
  else if (present) return present;
  return manager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

/**
 * @param {ServiceWorkerRegistration} worker
 * @param {string} watchId
 */
export async function closeNotifications(worker, watchId) {
  for (const shown of await worker.getNotifications()) {
    if ((shown.data?.room ?? shown.tag) === watchId) shown.close();
  }
}
