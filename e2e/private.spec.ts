import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { invite } from "./fixtures/api";
import { agentTest, test } from "./pages/test";
import { ThreadPage } from "./pages/thread";
import { confirm, goTo } from "./pages/workspace";

const NOTES = { name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("The figures") };

/** Hands the composer a picture, as the clipboard or a drag would. */
async function giveImage(field, how) {
  const canvas = new OffscreenCanvas(8, 8);
  canvas.getContext("2d");
  const data = new DataTransfer();
  data.items.add(new File([await canvas.convertToBlob()], `${how}.png`, { type: "image/png" }));
  const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  field.dispatchEvent(how === "paste" ? new ClipboardEvent(how, init) : new DragEvent(how, init));
}

test("a private thread: files, typing, replies, edits, links, unread marks and the loss of it", async ({
  page,
  browser,
  context,
  account,
  thread,
}) => {
  await invite(account, "Colleague", "member");
  const colleague = await ThreadPage.signedIn(browser, account.url, "Colleague");
  const listed = colleague.page.getByRole("navigation").getByRole("link", { name: "Salaries" });

  await goTo(page, "New thread");
  await page.getByRole("radio", { name: "Private" }).check();
  await page.getByRole("checkbox", { name: "Colleague" }).check();
  await page.locator("input[type=file]").setInputFiles(NOTES);
  await thread.send("Salaries");
  await expect(page.getByText("Private · 2 members")).toBeVisible();
  await expect(listed.getByRole("img", { name: "Unread" })).toBeVisible();
  await listed.click();
  const [download] = await Promise.all([
    colleague.page.waitForEvent("download"),
    colleague.log.getByRole("link", { name: "notes.txt" }).click(),
  ]);
  expect(await readFile(await download.path(), "utf8")).toBe("The figures");

  await colleague.act("Salaries", "Reply");
  await expect(colleague.log.getByRole("button", { name: "Edit" })).toHaveCount(0);
  // The hint shows for a few seconds only.
  await expect(async () => {
    await colleague.composer.fill("Too");
    await colleague.composer.fill("Too lwo");
    await expect(page.getByText("Colleague is typing…")).toBeVisible({ timeout: 4000 });
  }).toPass();
  await colleague.composer.press("Enter");
  await expect(thread.turns("Colleague")).toContainText(/Owner.*Salaries.*Too lwo/s);
  await colleague.act("Too lwo", "Edit");
  await colleague.page.getByLabel("New text").fill("Too low");
  await colleague.page.keyboard.press("Enter");
  await expect(thread.turns("Colleague")).toContainText(/Too low.*Edited/s);

  await colleague.log.getByRole("link", { name: "In reply to" }).click();
  await expect(colleague.log.locator("[aria-current]")).toContainText("notes.txt");

  await goTo(colleague.page, "A thread");
  for (const how of ["paste", "drop"]) await thread.composer.evaluate(giveImage, how);
  await page.route("**/api/files?*", (route) => route.abort(), { times: 1 });
  await page.locator("input[type=file]").setInputFiles(NOTES);
  await expect(page.getByRole("list", { name: "Attachments" })).toContainText("The upload failed.");
  await expect(page.getByRole("button", { name: "Send" })).toBeDisabled();
  await page.getByRole("button", { name: "again" }).click();
  await thread.send("Charts");
  await expect(listed.getByRole("img", { name: "Unread" })).toBeVisible();
  await listed.click();
  await expect(colleague.log).toContainText(/Too low.*New.*Charts/s);
  for (const name of ["paste.png", "drop.png"])
    await expect(colleague.log.getByRole("img", { name })).toHaveJSProperty("naturalWidth", 8);
  await thread.act("Charts", "Delete");
  await page.getByRole("dialog", { name: "Delete “Charts”?" }).getByRole("button", { name: "Delete" }).click();
  await expect(colleague.turns("Owner").last()).toContainText("This message was deleted.");
  await expect(colleague.log.locator("img")).toHaveCount(0);

  await context.grantPermissions(["clipboard-read"]);
  await thread.act("Too low", "Copy link");
  await colleague.page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(colleague.log.locator("[aria-current]")).toContainText("Too low");

  await thread.openDetails();
  await confirm(page, "Remove", "Colleague");
  await expect(colleague.page.getByRole("heading", { name: "This thread is no longer here" })).toBeVisible();
  await expect(listed).toBeHidden();
  await page.getByLabel("Title").fill("Pay");
  await page.getByRole("button", { name: "Rename" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Pay");
  await (await thread.openDetails()).getByRole("button", { name: "Archive" }).click();
  await expect(page.getByText("This thread is archived.")).toBeVisible();
  await expect(thread.composer).toBeHidden();
  await goTo(page, "Archived threads");
  await page.getByRole("link", { name: "Read Pay" }).click();
  await page.getByRole("button", { name: "Restore" }).click();
  await expect(thread.composer).toBeVisible();
  await thread.openDetails();
  await confirm(page, "Delete", "Pay");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("A thread");

  await goTo(page, "New direct message");
  await page.getByRole("button", { name: "Message Colleague" }).click();
  await thread.send("Just us");
  const direct = colleague.page.getByRole("navigation").getByRole("link", { name: "Owner" });
  await expect(direct).toHaveAccessibleName("Online Owner Unread");
  const marked = colleague.page.waitForResponse("**/threads.markRead");
  await direct.click();
  await expect(colleague.log).toContainText("Just us");
  await marked;
  await goTo(colleague.page, "A thread");
  await expect(direct).toHaveAccessibleName("Online Owner");
  await colleague.page.context().close();
});

agentTest(
  "an agent answers direct messages, is interrupted, starts afresh and keeps to its mode",
  async ({ page, thread, remote, account }) => {
    const mode = (await thread.openDetails()).getByLabel("When scripted answers");
    await mode.selectOption("Off");
    await expect(mode).toHaveValue("off");
    await page.keyboard.press("Escape");
    await remote.post("@scripted say Hello");
    await expect(thread.log).toContainText("@scripted is turned off in this thread.");

    await goTo(page, "Agents");
    await page.getByRole("button", { name: "Message scripted" }).click();
    await thread.send("say Busy then wait never");
    const turns = thread.turns("scripted");
    await expect(turns).toContainText("Busy");
    await thread.composer.fill("turns");
    await page.getByRole("button", { name: "Interrupt instead" }).click();
    await expect(turns).toContainText(["Stopped", "Turns: 2"]);

    const details = await thread.openDetails();
    await details.getByRole("button", { name: "Continue in a terminal" }).click();
    const threadId = page.url().split("/").at(-1);
    await expect(details.getByRole("group", { name: "Command" })).toHaveText(
      `agent-connector resume scripted ${threadId}`,
    );
    await details.getByRole("button", { name: "New conversation" }).click();
    await thread.send("turns");
    await expect(turns.last()).toContainText("Turns: 1");

    const viewer = await invite(account, "Reader", "viewer");
    const reader = await ThreadPage.signedIn(page.context().browser(), viewer.url, "Reader");
    await expect(reader.page.getByText("As a viewer, you can read along.")).toBeVisible();
    await expect(reader.composer).toBeHidden();
    await reader.page.goto(page.url());
    await expect(reader.page.getByRole("heading", { name: "Nothing is here" })).toBeVisible();
    await reader.page.context().close();
  },
);
