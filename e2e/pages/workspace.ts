import { expect, type Locator, type Page } from "@playwright/test";

/** Follows a link in the sidebar, such as "Runs", "New thread" or a thread's title. */
export async function goTo(page: Page, name: string): Promise<void> {
  await page.getByRole("navigation").getByRole("link", { name }).first().click();
  await expect(page.getByRole("heading", { level: 1, name })).toBeVisible();
}

/** The line to paste, from the first-run steps or the "Connect a device" dialog. */
export function pairingCommand(page: Page): Promise<string> {
  return page.getByRole("group", { name: "Pairing command" }).locator("code").innerText();
}

/** The second first-run step. `title` is a client's, such as "Claude Code". */
export async function addFoundAgent(page: Page, title: string): Promise<void> {
  await page.getByRole("button", { name: `Add ${title}` }).click();
  await expect(page.getByRole("textbox", { name: "Message" })).toBeVisible();
}

export async function addAgent(page: Page, title: string, name = ""): Promise<void> {
  await goTo(page, "Agents");
  await page.getByRole("button", { name: "Add an agent" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Type").selectOption({ label: title });
  await dialog.getByLabel("Name").fill(name);
  await dialog.getByRole("button", { name: "Add agent" }).click();
  await expect(dialog).toBeHidden();
}

/** Takes a destructive action, such as "Unpair" on a device's name, through its confirmation. */
export async function confirm(page: Page, action: string, object: string): Promise<void> {
  await page.getByRole("button", { name: `${action} ${object}` }).click();
  const dialog = page.getByRole("dialog", { name: `${action} ${object}?` });
  await dialog.getByRole("button", { name: action }).click();
  await expect(dialog).toBeHidden();
}

/** The rows of the Runs table, newest first. */
export function runRows(page: Page): Locator {
  return page.getByRole("row").filter({ has: page.getByRole("cell") });
}
