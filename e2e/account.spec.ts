import { expect } from "@playwright/test";
import { apiClient, OWNER } from "./fixtures/api";
import { submitSignIn } from "./pages/account";
import { test } from "./pages/test";
import { confirm } from "./pages/workspace";

test("signing in, API tokens and signing out", async ({ page, context, account: { url, workspace } }) => {
  const settings = `${url}/w/${workspace}/settings`;
  await page.goto(settings);
  await submitSignIn(page, { ...OWNER, password: "not the password" });
  await expect(page.getByRole("main").getByRole("alert")).toContainText("do not match");
  await submitSignIn(page);
  await expect(page).toHaveURL(settings);

  await page.getByRole("link", { name: "API tokens" }).click();
  await page.getByLabel("Token name").fill("Deploy");
  await page.getByRole("button", { name: "Create token" }).click();
  const token = await page.getByRole("group", { name: "New token" }).locator("code").innerText();
  const script = apiClient(url, token);
  expect((await script.accounts.me.query()).user.email).toBe(OWNER.email);
  await page.reload();
  await expect(page.getByRole("list", { name: "API tokens" })).toContainText("Deploy");
  await expect(page.getByText(token)).toHaveCount(0);
  await confirm(page, "Revoke", "Deploy");
  await expect(script.accounts.me.query()).rejects.toThrow("Sign in");

  const otherTab = await context.newPage();
  await otherTab.goto(settings);
  await otherTab.getByRole("radio", { name: "Dark" }).check();
  await otherTab.reload();
  await expect(otherTab.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(otherTab.getByRole("radio", { name: "Dark" })).toBeChecked();

  await otherTab.getByLabel("Your name").fill("Renamed");
  await otherTab.getByRole("button", { name: "Rename" }).click();
  await expect(otherTab.getByRole("list", { name: "Profile" })).toContainText("Renamed");
  await otherTab.getByLabel("Current password").fill(OWNER.password);
  await otherTab.getByLabel("New password").fill("another long password");
  await otherTab.getByRole("button", { name: "Change password" }).click();
  await expect(otherTab.getByText("Your new password is set.")).toBeVisible();
  await expect(otherTab.getByLabel("New password")).toBeEmpty();

  await page.bringToFront();
  await page.keyboard.press("Control+k");
  await page.getByRole("dialog").getByRole("combobox").fill("sign out");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/\/sign-in/);
  await expect(otherTab).toHaveURL(/\/sign-in/);
});
