import type { Page, WebSocketRoute } from "@playwright/test";

export type WhileOffline = (action: () => Promise<void>) => Promise<void>;

/** Lets a test cut a tab off from the server. It applies to pages loaded after it. */
export async function interruptible(page: Page): Promise<WhileOffline> {
  const sockets: WebSocketRoute[] = [];
  let offline = false;
  // Going offline in Chromium leaves open sockets open, so they pass through here.
  await page.routeWebSocket(/socket\.io/, async (socket) => {
    if (offline) await socket.close();
    else sockets.push(socket, socket.connectToServer());
  });

  return async (action) => {
    offline = true;
    await page.context().setOffline(true);
    await Promise.all(sockets.splice(0).map((socket) => socket.close()));
    await action();
    offline = false;
    await page.context().setOffline(false);
  };
}

/** Makes the requests that match wait. Returns the way to let them through. */
export async function heldBack(page: Page, pattern: string): Promise<() => void> {
  const { promise: released, resolve: release }: PromiseWithResolvers<void> = Promise.withResolvers();
  await page.route(pattern, (route) => released.then(() => route.continue()));
  return release;
}
