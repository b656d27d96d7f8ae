import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { finished, newThread } from "./fixtures/api";
import { launchOptions } from "./fixtures/browser";
import { Receiver } from "./fixtures/receiver";
import { TestServer } from "./fixtures/server";
import { agentTest } from "./pages/test";
import { confirm, goTo } from "./pages/workspace";

const test = agentTest.extend({
  async server({}, provide) {
    const server = await TestServer.start({ MUSTER_ALLOW_INTERNAL_URLS: "true" });
    await provide(server);
    await server.stop();
  },
});

// Only a whole browser shows notifications.
test.use({ launchOptions: launchOptions() });

async function expectAccessible(page) {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
}

test("what waits arrives live, is settled in the inbox, and can be found again", async ({ page, account, thread }) => {
  await goTo(page, "Inbox");
  await expect(page.getByText("Nothing waits for you")).toBeVisible();
  const other = await newThread(account, "Release");
  await other.ask("@scripted fail 429");
  await other.post("@scripted run touch retryBudget");
  await expect(thread.approval).toContainText("touch retryBudget");
  await expect(thread.approval).toContainText("Requested by Owner");
  await expect(page).toHaveTitle("(2) Inbox · Acme");
  await expectAccessible(page);

  await thread.decide("Allow");
  await expect(thread.approval).toBeHidden();
  const news = page.getByRole("list", { name: "Mentions and runs" }).getByRole("listitem");
  await expect(news).toHaveText([/scripted finished/, /scripted failed/]);
  await news.first().getByRole("button", { name: "Mark read" }).click();
  await expect(page).toHaveTitle("(1) Inbox · Acme");
  await page.getByRole("button", { name: "Mark all read" }).click();
  await expect(page).toHaveTitle("Inbox · Acme");

  const { id } = await account.api.runs.start.mutate({
    workspace: "acme",
    agent: "scripted",
    prompt: "say 预算已用完",
  });
  await finished(account, id);
  await expect(page).toHaveTitle("(1) Inbox · Acme");
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox").fill("预算");
  await expect(page.getByRole("option")).toContainText(["预算已用完"]);
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(new RegExp(`/runs/${id}$`));
  await expect.poll(async () => (await account.api.inbox.count.query({ workspace: "acme" })).unread).toEqual({});

  await page.keyboard.press("Control+k");
  await page.getByRole("combobox").fill("budget touch run");
  await page.getByRole("option", { name: "Owner · Release" }).click();
  await expect(page).toHaveURL(new RegExp(`/threads/${other.id}`));
});

test("Muster can be installed, pushes to a browser that opts in, and calls a webhook", async ({
  page,
  context,
  server,
  remote,
  thread,
}) => {
  const [pushService, hook] = [await Receiver.start(), await Receiver.start()];
  await expect(thread.composer).toBeVisible();
  await context.grantPermissions(["notifications"]);
  // A real subscription needs the push service of the browser's maker.
  await page.addInitScript(
    ({ endpoint, keys }) => (PushManager.prototype.subscribe = async () => ({ endpoint, toJSON: () => ({ keys }) })),
    { endpoint: pushService.url, keys: pushService.keys },
  );
  await page.goto(`${server.url}/w/acme/settings/notifications`);
  await page.getByRole("button", { name: "Turn on" }).click();
  await expect(page.getByRole("button", { name: "Turn off" })).toBeVisible();
  await page.getByLabel("Webhook URL").fill(hook.url);
  await page.getByRole("button", { name: "Add webhook" }).click();
  await expect(page.getByRole("group", { name: "Signing secret" })).toContainText("mwh_");
  await page.getByRole("button", { name: "Send a test" }).click();
  await expect(page.getByRole("list", { name: "Webhook" })).toContainText("Delivered");
  await expectAccessible(page);
  await confirm(page, "Remove", new URL(hook.url).host);

  await remote.ask("@scripted say Shipped");
  await expect.poll(() => pushService.pushes).toHaveLength(1);
  expect(hook.requests).toHaveLength(1);
  const devtools = await context.newCDPSession(page);
  const registered = new Promise((resolve) => devtools.once("ServiceWorker.workerRegistrationUpdated", resolve));
  await devtools.send("ServiceWorker.enable");
  const [{ registrationId }] = (await registered).registrations;
  const data = JSON.stringify(pushService.pushes[0]);
  await devtools.send("ServiceWorker.deliverPushMessage", { origin: server.url, registrationId, data });
  const shown = async () => (await (await navigator.serviceWorker.ready).getNotifications()).map(({ body }) => body);
  await expect.poll(() => page.evaluate(shown)).toEqual(["Shipped"]);

  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  await server.stop();
  await page.reload();
  await expect(page.getByRole("heading", { name: "Muster cannot be reached" })).toBeVisible();
  expect(await page.evaluate(() => caches.keys())).toEqual([]);
});
