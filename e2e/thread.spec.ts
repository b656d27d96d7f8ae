import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { allEvents, finished, textOf, until } from "./fixtures/api";
import { heldBack, interruptible } from "./pages/network";
import { agentTest, test } from "./pages/test";

const numbers = (count: number) => Array.from({ length: count }, (_, index) => index + 1).join(" ");

agentTest(
  "a tab that drops its connection shows everything once and in order",
  async ({ page, thread, remote, account, agentFolder }) => {
    const whileOffline = await interruptible(page);
    await page.reload();
    const open = (gate: string) => writeFileSync(join(agentFolder, gate), "");
    const blocks = thread.turns("scripted").locator(".markdown");

    const runId = await remote.post("@scripted say Start then wait a then count 600 5 then wait b then say End");
    await expect(blocks).toHaveText(["Start"]);
    const [request] = (await account.api.messages.list.query({ threadId: remote.id })).items;
    await whileOffline(async () => {
      await expect(page.getByText("Offline.")).toBeVisible();
      open("a");
      await remote.post("Said meanwhile");
      await account.api.messages.edit.mutate({ messageId: request.id, text: "Edited meanwhile" });
      await until(async () => textOf(await allEvents(account, runId)).includes("100"));
    });
    await expect(blocks).toHaveText(["Start", numbers(600)]);
    await expect(page.getByText("Offline.")).toBeHidden();
    await expect(thread.turns("Owner").first()).toContainText("Edited meanwhile");

    await whileOffline(async () => {
      open("b");
      await finished(account, runId);
    });
    await thread.settled();
    await expect(blocks).toHaveText(["Start", numbers(600), "End"]);
    await expect(thread.log.getByText("Said meanwhile")).toHaveCount(1);
  },
);

agentTest(
  "the composer completes mentions, keeps drafts and loses no message",
  async ({ page, thread, remote, account }) => {
    await thread.composer.pressSequentially("@scr");
    await expect(page.getByRole("listbox").getByRole("option")).toHaveText([/@scripted.*Online/]);
    await page.keyboard.press("Enter");
    await page.keyboard.type("say Once");
    await thread.composer.dispatchEvent("keydown", { key: "Enter", isComposing: true });
    await page.reload();
    await expect(thread.composer).toHaveValue("@scripted say Once");

    await page.route("**/messages.post", (route) => route.abort(), { times: 1 });
    await thread.composer.press("Enter");
    await expect(thread.log.getByRole("alert")).toContainText("Not sent. The server cannot be reached.");
    await page.reload();
    await thread.log.getByRole("button", { name: "Retry" }).click();
    await expect(thread.turns("scripted")).toContainText("Once");
    await thread.settled();
    await expect(thread.turns("Owner").locator(".markdown")).toHaveText(["@scripted say Once"]);
    expect((await account.api.messages.list.query({ threadId: remote.id })).items).toHaveLength(2);
  },
);

agentTest("text from people and agents stays text", async ({ page, thread, remote }) => {
  const html = `<img src="/probe" onerror="document.title='ran'"> <b>bold</b>`;
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));

  await remote.ask(`@scripted say ${html} [link](javascript:alert(1)) ![cat](/probe) \x1b[31mred\x1b[0m`);
  await expect(thread.turns("scripted").locator(".markdown")).toHaveText(`${html} link Image: cat red`);
  await expect(thread.turns("Owner")).toContainText(html);
  await expect(thread.log.locator(".markdown").locator("img, b, a")).toHaveCount(0);
  expect(requested.filter((url) => url.includes("probe"))).toEqual([]);

  await remote.post(`${">".repeat(3900)} too deep to parse`);
  await remote.post("```ts\nconst after = 1;\n```");
  await expect(thread.log).toContainText("too deep to parse");
  await expect(thread.log.locator("code span", { hasText: "const" })).toHaveAttribute("style", /keyword/);
});

test("a long thread opens at its end, pages back, and holds still for its reader", async ({ page, thread, remote }) => {
  for (let number = 1; number <= 150; number++) await remote.post(`Message ${number}.`);
  await page.reload();
  await expect(thread.log.getByText("Message 150.")).toBeInViewport();
  expect(await thread.turns("Owner").count()).toBeLessThan(100);

  const ignoresPointerInMotion = await thread.log.evaluate(async (log) => {
    const found = [];
    for (let frame = 0; frame < 10; frame++) {
      log.scrollBy(0, -5);
      await new Promise(requestAnimationFrame);
      found.push(getComputedStyle(log.querySelector("article")).pointerEvents);
    }
    return found.includes("none");
  });
  expect(ignoresPointerInMotion).toBe(false);

  const first = thread.log.getByText("Message 1.");
  await thread.log.hover();
  await expect(async () => {
    await page.mouse.wheel(0, -2000);
    await expect(first).toBeInViewport({ timeout: 200 });
  }).toPass();

  const arrived = page.waitForResponse(
    async (response) => /messages\.list/.test(response.url()) && (await response.text()).includes("The newest"),
  );
  await remote.post("The newest");
  await arrived;
  await expect(first).toBeInViewport();
  await page.getByRole("button", { name: "Jump to latest" }).click();
  await expect(thread.log.getByText("The newest")).toBeInViewport();

  for (const number of [150, 30]) {
    await page.goto(`${page.url().split("?")[0]}?message=${number}`);
    await expect(thread.log.getByText(`Message ${number - 1}.`)).toBeInViewport();
    await expect(thread.log.locator("[aria-current]")).toContainText(`Message ${number}.`);
    await expect(thread.log.locator("[aria-current]")).toBeInViewport();
  }
  await thread.log.hover();
  await expect(async () => {
    await page.mouse.wheel(0, 2000);
    await expect(thread.log.getByText("The newest")).toBeInViewport({ timeout: 200 });
  }).toPass();
  await page.reload();
  await expect(thread.log.locator("[aria-current]")).toBeInViewport();
  await thread.send("From the past");
  await expect(thread.log.getByText("The newest")).toBeInViewport();

  // The home page goes on to the latest thread, but not past a link that was clicked before it knew which.
  const [list, runs] = [await heldBack(page, "**/threads.list?*"), await heldBack(page, "**/runs?*")];
  await page.goto(page.url().split("/threads")[0]);
  await page.getByRole("link", { name: "Runs" }).click();
  list();
  await expect(page.getByRole("link", { name: "A thread" })).toBeVisible();
  runs();
  await expect(page.getByRole("heading", { name: "Runs", exact: true })).toBeVisible();
});
