// The service worker's part of Web Push: it shows each message, and opens its match when that is pressed.

/** @param {ServiceWorkerGlobalScope} worker */
export function showPushes(worker) {
  worker.addEventListener("push", (event) => {
    const { title = "Gin Rummy", body, match } = event.data?.json() ?? {};
    // A match has one notification, which sounds again when it is replaced.
    const options = { body, tag: match, renotify: Boolean(match), icon: "icons/icon-192.png" };
    event.waitUntil(worker.registration.showNotification(title, options));
  });
  worker.addEventListener("notificationclick", (event) => {
    event.notification.close();
    event.waitUntil(open(worker, `${worker.registration.scope}#/friend/${encodeURIComponent(event.notification.tag)}`));
  });
}

/** @type {(worker: ServiceWorkerGlobalScope, url: string) => Promise<unknown>} Uses a tab of the game, if one is open. */
async function open({ clients }, url) {
  const tabs = await clients.matchAll({ type: "window" });
  const tab = tabs.find((each) => new URL(each.url).pathname === new URL(url).pathname);
  return tab ? Promise.allSettled([tab.focus(), tab.navigate(url)]) : clients.openWindow(url);
}
