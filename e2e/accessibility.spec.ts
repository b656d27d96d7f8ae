import { expect } from "@playwright/test";
import { newThread } from "./fixtures/api";
import { signIn } from "./pages/account";
import { audit, PHONE } from "./pages/audit";
import { test } from "./pages/test";
import { ThreadPage } from "./pages/thread";
import { goTo, runRows } from "./pages/workspace";

test("every screen passes axe in both themes, and fits a phone", async ({ page, account, device }) => {
  test.slow();
  await page.goto(`${account.url}/sign-in`);
  await expect(page.getByLabel("Email")).toBeVisible();
  await audit(page, "sign-in");
  await signIn(page, account.url);
  await expect(page.getByRole("timer")).toBeVisible();
  await audit(page, "first run");

  await device.pair(account);
  await device.addScriptedAgent("scripted");
  const remote = await newThread(account, "A thread with a title that is far too long for the header of a phone");
  await remote.ask("@scripted fail 429");
  await remote.post(
    "@scripted plan then think Hm then say Use `this`:\n```ts\nlet a = 1;\n``` then write a.txt Text\u200B",
  );
  await goTo(page, "A thread");
  const thread = new ThreadPage(page);
  await expect(thread.approval).toBeVisible();
  await audit(page, "thread");

  await goTo(page, "Runs");
  await expect(runRows(page)).toHaveCount(2);
  await audit(page, "runs");
  await runRows(page).first().getByRole("link").click();
  await expect(thread.approval).toBeVisible();
  await audit(page, "run");
  const { id: triggerId } = await account.api.triggers.create.mutate({
    workspace: account.workspace,
    name: "Weekly review",
    when: { type: "schedule", cron: "0 9 29 2 *" },
    target: { type: "agent", agent: "scripted", prompt: "say Hello" },
  });
  await account.api.triggers.run.mutate({ triggerId });
  await goTo(page, "Automations");
  await expect(page.getByRole("list", { name: "Latest outcomes" })).toBeVisible();
  await audit(page, "automations");
  await goTo(page, "Settings");
  for (const [tab, content] of [
    ["Members", page.getByRole("list", { name: "Members" })],
    ["Usage", page.getByRole("table", { name: "Usage by agent" })],
    ["Audit log", page.getByRole("list", { name: "Audit log" })],
  ] as const) {
    await page.getByRole("link", { name: tab }).click();
    await expect(content).toBeVisible();
    await audit(page, tab);
  }
  const [{ id: agentId }] = (await account.api.agents.list.query({ workspace: account.workspace })).items;
  await page.goto(`${account.url}/w/${account.workspace}/agents/${agentId}`);
  await page.getByRole("button", { name: "Add a rule" }).click();
  await audit(page, "agent");
  for (const screen of ["Agents", "Settings", "Devices"]) {
    await goTo(page, screen);
    await expect(page.getByRole("listitem").first()).toBeVisible();
    await audit(page, screen);
  }
  await page.getByRole("button", { name: "Connect a device" }).click();
  await expect(page.getByRole("timer")).toBeVisible();
  await audit(page, "pairing");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Connect a device" })).toBeFocused();

  await page.setViewportSize(PHONE);
  await page.getByRole("button", { name: "Menu" }).click();
  await goTo(page, "A thread");
  await thread.decide("Allow");
  await expect(thread.log.getByText("Wrote a.txt.")).toBeInViewport();
});
