import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { OWNER } from "./fixtures/api";
import { signIn } from "./pages/account";
import { test } from "./pages/test";
import { confirm } from "./pages/workspace";

test("someone is invited, paused, demoted and removed, and the log has it all", async ({ page, browser, account }) => {
  const openTab = (name) => page.getByRole("navigation", { name: "Settings" }).getByRole("link", { name }).click();
  await signIn(page, account.url);
  await page.getByRole("button", { name: "Acme" }).click();
  await page.getByRole("menuitem", { name: "Invite someone" }).click();
  await page.getByRole("button", { name: "Create link" }).click();
  const link = await page.getByRole("group", { name: "Invitation link" }).locator("code").innerText();

  const guest = await browser.newPage();
  await guest.goto(link);
  await guest.getByLabel("Your name").fill("Guest");
  await guest.getByLabel("Email").fill("guest@example.com");
  await guest.getByLabel("Password").fill(OWNER.password);
  await guest.getByRole("button", { name: "Join workspace" }).click();
  await expect(page.getByRole("listitem").filter({ hasText: "@guest" })).toContainText("Online");
  await expect(page.getByRole("list", { name: "Open invitations" })).toBeHidden();

  await openTab("Workspace");
  await confirm(page, "Pause", "all agents in Acme");
  await expect(guest.getByText("All agents are paused")).toBeVisible();
  await page.getByRole("button", { name: "Resume all agents" }).click();
  await expect(guest.getByText("All agents are paused")).toBeHidden();

  await openTab("Members");
  await page.getByLabel("Role of Guest").selectOption("Viewer");
  await page.getByRole("dialog", { name: "Change Guest to viewer?" }).getByRole("button", { name: "Change" }).click();
  await expect(guest.getByText("As a viewer")).toBeVisible();
  await confirm(page, "Remove", "Guest");
  await expect(guest.getByRole("heading", { name: "You are not in this workspace" })).toBeVisible();

  await openTab("Audit log");
  await page.getByLabel("Subject").selectOption("member");
  await expect(page.getByRole("list", { name: "Audit log" }).getByRole("listitem")).toHaveText([
    /Owner removed Guest/,
    /From member to viewer/,
    /Guest joined as member/,
    /Owner created an invitation/,
  ]);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Export CSV" }).click(),
  ]);
  expect((await readFile(await download.path(), "utf8")).trim().split("\n")).toHaveLength(5);

  await page.getByRole("button", { name: "Acme" }).click();
  await page.getByRole("menuitem", { name: "Create a workspace" }).click();
  await page.getByLabel("Workspace name").fill("Side project");
  await page.getByRole("button", { name: "Create workspace" }).click();
  await page.getByRole("button", { name: "Side project" }).click();
  await page.getByRole("menuitem", { name: "Invite someone" }).click();
  await page.getByRole("button", { name: "Create link" }).click();
  await guest.goto(await page.getByRole("group", { name: "Invitation link" }).locator("code").innerText());
  await guest.getByRole("button", { name: "Join workspace" }).click();
  await expect(guest).toHaveURL(/\/w\/side-project$/);
  await guest.context().close();

  await page.getByRole("button", { name: "Side project" }).click();
  await page.getByRole("menuitem", { name: "Acme" }).click();
  await expect(page).toHaveURL(/\/w\/acme$/);
});
