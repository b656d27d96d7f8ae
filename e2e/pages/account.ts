import { expect, type Page } from "@playwright/test";
import { OWNER } from "../fixtures/api";

/** Creates the first owner from the server's one-time link, and arrives at the first-run steps. */
export async function setUp(page: Page, setupUrl: string, owner = OWNER, workspace = "Acme"): Promise<void> {
  await page.goto(setupUrl);
  await page.getByLabel("Your name").fill(owner.name);
  await page.getByLabel("Email").fill(owner.email);
  await page.getByLabel("Password").fill(owner.password);
  await page.getByLabel("Workspace name").fill(workspace);
  await page.getByRole("button", { name: "Create workspace" }).click();
  await expect(page.getByRole("heading", { name: "Get started" })).toBeVisible();
}

export async function submitSignIn(page: Page, { email, password } = OWNER): Promise<void> {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

export async function signIn(page: Page, serverUrl: string, person = OWNER): Promise<void> {
  await page.goto(`${serverUrl}/sign-in`);
  await submitSignIn(page, person);
  await expect(page.getByRole("navigation")).toBeVisible();
  // The first page has no title while it decides which thread to go on to.
  await expect(page.getByRole("heading", { level: 1 }).first()).toHaveText(/\S/);
}
