// What both the page and the service worker ask of the browser's push machinery.

/** The browser's subscription for this server's key, which is in base64url. It is made if there is none. */
export async function subscriptionFor(manager: PushManager, serverKey: string): Promise<PushSubscription> {
  const key = Uint8Array.from(atob(serverKey.replace(/-/g, "+").replace(/_/g, "/")), (byte) => byte.charCodeAt(0));
  const present = await manager.getSubscription();
  const presentKey = present?.options?.applicationServerKey;
  if (presentKey && new Uint8Array(presentKey).join() !== key.join()) await present.unsubscribe();
  else if (present) return present;
  return manager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

export async function closeNotifications(worker: ServiceWorkerRegistration, watchId: string): Promise<void> {
  for (const shown of await worker.getNotifications()) {
    if ((shown.data?.room ?? shown.tag) === watchId) shown.close();
  }
}
