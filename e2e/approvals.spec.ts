import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { invite } from "./fixtures/api";
import { agentTest as test } from "./pages/test";
import { ThreadPage } from "./pages/thread";
import { goTo } from "./pages/workspace";

test("an owner has an approval remembered, rehearses a policy, and names an approver who answers on a phone", async ({
  page,
  browser,
  account,
  thread,
  remote,
  agentFolder,
}) => {
  await thread.send("@scripted write docs/a.md One then write docs/b.md Two");
  await expect(thread.approval).toContainText("changes to files directly in “docs”");
  await thread.approval.getByRole("radio", { name: "Always" }).check();
  await thread.decide("Allow");
  await expect(thread.log).toContainText("Allowed: Write docs/b.md. The owner has allowed the like in scripted");
  await thread.settled();

  await invite(account, "Member", "member");
  await goTo(page, "Agents");
  await page.getByRole("link", { name: "Details of scripted" }).click();
  await expect(page.getByText("cannot be made to ask for")).toBeVisible();
  await page.getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByRole("list", { name: "Remembered approvals" })).toBeHidden();

  await page.getByLabel("Your requests").selectOption("edits");
  await page.getByRole("button", { name: "Add a rule" }).click();
  await page.getByLabel("Action of rule 1").selectOption("ask");
  await page.getByLabel("Subject of rule 1").selectOption("write");
  await page.getByLabel("Pattern of rule 1").fill("docs/b.md");
  await page.getByRole("button", { name: "Rehearse" }).click();
  const rehearsal = page.getByRole("region", { name: "Rehearsal" });
  await expect(rehearsal).toContainText("Of 2 tool calls in 1 run");
  await expect(rehearsal.getByRole("listitem")).toHaveText(/Write docs\/a.md.*Asked.*Allowed/);
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByRole("definition").first()).toContainText("edits set for this agent");
  await page.getByRole("checkbox", { name: "Member" }).check();
  await page.getByRole("button", { name: "Save approvers" }).click();

  const phone = await ThreadPage.signedIn(browser, account.url, "Member");
  await goTo(phone.page, "Inbox");
  await phone.page.setViewportSize({ width: 390, height: 800 });
  await remote.post("@scripted write docs/c.md Three then write docs/b.md Four");
  await expect(phone.approval).toContainText("docs/b.md");
  expect(existsSync(join(agentFolder, "docs/c.md"))).toBe(true);
  await phone.decide("Deny", "Leave it");
  await goTo(page, "A thread");
  await expect(thread.log).toContainText("Denied by Member: Leave it");
});
