import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { signIn } from "./pages/account";
import { test } from "./pages/test";
import { confirm, goTo } from "./pages/workspace";

test("a schedule works unattended under its grant, and a webhook starts a run", async ({
  page,
  account,
  agentFolder,
}) => {
  const dialog = page.getByRole("dialog");
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  await signIn(page, account.url);
  await goTo(page, "Automations");

  await button("New automation").click();
  await dialog.getByLabel("Name").fill("Yearly notes");
  await dialog.getByLabel("Cron expression").fill("61 * * * *");
  await expect(dialog.getByRole("status")).toContainText("minute: 61");
  await dialog.getByLabel("Cron expression").fill("30 2 29 feb *");
  await dialog.getByLabel("Time zone").fill("asia/tokyo");
  await expect(dialog.getByRole("status")).toContainText(/At 02:30, on day 29 .*February.*Next: .*Feb\s29.*02:30/);
  await dialog.getByLabel("Prompt").fill("write notes.txt Unattended");
  await button("Create").click();
  const schedules = page.getByRole("list", { name: "Schedules" });
  await expect(schedules).toContainText("(Asia/Tokyo) · @scripted · no preset granted");

  await page.getByRole("link", { name: "Details of Yearly notes" }).click();
  await page.getByLabel("Preset").selectOption("edits");
  await button("Grant").click();
  await button("Edit").click();
  await dialog.getByLabel("Name").fill("Leap notes");
  await button("Save").click();
  await button("Run now: Leap notes").click();
  await expect(page.getByRole("list", { name: "History" })).toContainText("Completed");
  expect(readFileSync(join(agentFolder, "notes.txt"), "utf8")).toBe("Unattended");
  await page.getByRole("main").getByRole("link", { name: "Yearly notes" }).click();
  await expect(page.getByRole("log")).toContainText(/“Leap notes” was started by Owner.*Wrote notes.txt/);

  await goTo(page, "Automations");
  await button("Pause Leap notes").click();
  await expect(schedules).toContainText("Paused");

  await button("New automation").click();
  await dialog.getByLabel("Name").fill("Triage");
  await dialog.getByLabel("From a webhook").check();
  await dialog.getByLabel("Prompt").fill("hang");
  await button("Create").click();
  const address = page.getByRole("group", { name: "Webhook address" }).locator("code");
  const url = await address.innerText();
  await button("Done").click();
  const call = async (to: string) => (await fetch(to, { method: "POST" })).status;
  expect([await call(url), await call(url), await call(url)]).toEqual([202, 429, 429]);
  await expect(page.getByRole("list", { name: "Webhooks" })).toContainText(/Skipped 2 times.*had not ended/);

  await page.getByRole("link", { name: "Details of Triage" }).click();
  await confirm(page, "Replace", "the address of Triage");
  expect([await call(url), await call(await address.innerText())]).toEqual([404, 429]);
  await confirm(page, "Delete", "Triage");
  await expect(schedules).toBeVisible();
  await expect(page.getByRole("list", { name: "Webhooks" })).toBeHidden();
});
