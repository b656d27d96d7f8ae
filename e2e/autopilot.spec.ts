import { expect } from "@playwright/test";
import { FIX, reports, TestAutopilot } from "./fixtures/autopilot";
import { signIn } from "./pages/account";
import { audit } from "./pages/audit";
import { test } from "./pages/test";
import { confirm, goTo } from "./pages/workspace";

test("an owner hears of a hold from the time offline, settles it, and steers the autopilot", async ({
  page,
  server,
  account,
  device,
}) => {
  await device.pair(account);
  const pilot = await TestAutopilot.create(device, { test_command: "node --test sum.test.mjs" });
  const skipTest = `echo 'test.skip("subtracts", () => {});' >> sum.test.mjs`;
  pilot.script(`echo Soon > notes.txt; ${reports("All is well")}`, `${FIX}; ${skipTest}; ${reports("Fix sum")}`);
  await server.stop();
  expect(await pilot.cli(["run", "--once"])).toMatchObject({ exitCode: 4 });
  await device.stop();
  await server.launch();
  await device.cli("up");

  await signIn(page, server.url);
  await page.waitForURL("**/w/**");
  await goTo(page, "Inbox");
  const news = page.getByRole("list", { name: "Mentions and runs" }).getByRole("link");
  await expect(news).toHaveText([/Autopilot sums holds a round for you.*sum\.test\.mjs/]);
  await news.click();
  const rounds = page.getByRole("list", { name: "Rounds" });
  await expect(rounds).toContainText(
    /Round 1: Held.*was rejected.*Measured 50%, claimed 100%.*Failed: Enough tests pass/s,
  );
  await expect(page.getByRole("navigation").getByRole("link", { name: "Inbox" })).toHaveText("Inbox");
  await audit(page, "An autopilot that holds a round");

  await confirm(page, "Accept", "the held round of sums");
  await expect(rounds.getByRole("button", { name: /^Round/ })).toHaveText([/Round 1: Pushed/]);
  const hash = await pilot.git("rev-parse --short=7 dev");
  await expect(page.getByRole("list", { name: "Digests" })).toContainText(new RegExp(`1 round: 1 pushed.*${hash}`));
  await expect(page.getByRole("figure", { name: "Mean pass rate" })).toContainText("100%");
  await rounds.getByRole("link", { name: "View run" }).click();
  const card = page.getByRole("region", { name: "Round" });
  await expect(card).toContainText(new RegExp(`${hash} on dev.*Accepted: No test deleted or skipped`, "s"));
  await page.getByRole("link", { name: "Review" }).click();
  await expect(page.getByText("(a, b) => a + b")).toBeVisible();
  await expect(page.getByRole("button", { name: /Commit|Revert/ })).toHaveCount(0);

  await goTo(page, "Automations");
  await expect(page.getByRole("list", { name: "Autopilots" })).toContainText(/sums.*Round 1: Pushed/);
  await page.getByRole("link", { name: "Details of sums" }).click();
  await page.getByRole("button", { name: "Edit task" }).click();
  await page.getByRole("textbox", { name: "Task" }).fill("支持小数");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  pilot.script("sleep 600");
  await page.getByRole("button", { name: "Run now: sums" }).click();
  await expect(rounds).toContainText("Round 2: At work");
  await expect.poll(() => pilot.prompts[2]).toContain("支持小数");
  await page.getByRole("button", { name: "Pause sums" }).click();
  await expect(rounds).toContainText("Round 2: Interrupted");
  await expect(page.getByText("Paused", { exact: true })).toBeVisible();
  await page.getByRole("button", { name: "Resume sums" }).click();
  await expect(page.getByText("No loop is running")).toBeVisible();

  await device.stop();
  await expect(page.getByText("Device offline")).toBeVisible();
  await page.getByRole("button", { name: "Run now: sums" }).click();
  await expect(page.getByRole("alert").filter({ hasText: "laptop is offline" })).toBeVisible();
});
