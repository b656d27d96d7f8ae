import { expect, test as base } from "@playwright/test";
import { createOwner, newThread, type Account, type TestThread } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import { TestServer } from "../fixtures/server";
import { signIn } from "./account";
import { ThreadPage } from "./thread";

interface Fixtures {
  server: TestServer;
  account: Account;
  /** Not yet paired. */
  device: TestDevice;
  /** Pairs the device as "laptop", connects `@scripted`, and gives that agent's folder. */
  agentFolder: string;
  /** A new thread, to act on from outside the browser. */
  remote: TestThread;
  /** The same thread, open in the owner's browser. */
  thread: ThreadPage;
}

export const test = base.extend<Fixtures>({
  // Whatever a story does in a page, the content security policy must let it.
  async page({ page }, provide) {
    const blocked: string[] = [];
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) blocked.push(message.text());
    });
    await provide(page);
    expect(blocked).toEqual([]);
  },
  async server({}, provide) {
    const server = await TestServer.start();
    await provide(server);
    await server.stop();
  },
  account: async ({ server }, provide) => provide(await createOwner(server.url)),
  async device({}, provide) {
    const device = new TestDevice();
    await provide(device);
    await device.stop();
  },
  async agentFolder({ account, device }, provide) {
    await device.pair(account);
    await provide(await device.addScriptedAgent("scripted"));
  },
  remote: async ({ account }, provide) => provide(await newThread(account)),
  async thread({ page, server, remote }, provide) {
    await signIn(page, server.url);
    await page.waitForURL(`**/threads/${remote.id}`);
    await provide(new ThreadPage(page));
  },
});

/** For tests in which `@scripted` is online from the start. */
export const agentTest = test.extend<{ online: string }>({
  online: [({ agentFolder }, provide) => provide(agentFolder), { auto: true }],
});
