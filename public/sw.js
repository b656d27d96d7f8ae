// Shows pushes, and says so when the server cannot be reached. It stores nothing.
/* global self, fetch, Response, URL */

const UNREACHABLE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Muster</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<meta http-equiv="refresh" content="5">
<body style="font: 14px/1.5 system-ui; text-align: center; margin: 30vh 2em 0">
<h1 style="font-size: 16px">Muster cannot be reached</h1>
<p>Check your connection. This page tries again by itself, and your agents carry on meanwhile.</p>`;

const pathOf = (url) => new URL(url, self.location.origin).pathname;
const windows = () => self.clients.matchAll({ type: "window", includeUncontrolled: true });

async function show({ id, title, body, path }) {
  const inView = (await windows()).some((client) => client.focused && pathOf(client.url) === pathOf(path));
  // Safari ends a subscription whose pushes show nothing, so even one that is not needed is shown first.
  await self.registration.showNotification(title, {
    body,
    tag: id,
    data: path,
    silent: inView,
    icon: "/icons/192.png",
    badge: "/icons/badge.png",
  });
  if (inView) for (const shown of await self.registration.getNotifications({ tag: id })) shown.close();
}

async function open(path) {
  const there = (await windows()).find((client) => pathOf(client.url) === pathOf(path));
  await (there ? there.focus() : self.clients.openWindow(path));
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});

self.addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate" || !/^\/(w\/|$)/.test(pathOf(event.request.url))) return;
  const unreachable = () => new Response(UNREACHABLE, { status: 503, headers: { "content-type": "text/html" } });
  event.respondWith(fetch(event.request).catch(unreachable));
});
