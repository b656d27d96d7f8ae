import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { allEvents, invite, OWNER } from "./fixtures/api";
import { signIn } from "./pages/account";
import { agentTest as test } from "./pages/test";
import { goTo, runRows } from "./pages/workspace";

test("nothing is written or run until it is allowed", async ({ page, thread, agentFolder }) => {
  const file = join(agentFolder, "notes.txt");
  await thread.send("@scripted write notes.txt Ship it");
  await expect(thread.approval.getByRole("figure")).toContainText("+Ship it");
  await expect(thread.approval).toContainText("Requested by Owner");
  await page.reload();
  await expect(thread.approval).toBeVisible();
  expect(existsSync(file)).toBe(false);
  await thread.decide("Allow");
  await expect(thread.log).toContainText("Wrote notes.txt.");
  await expect(thread.log).toContainText("Allowed by Owner");
  expect(readFileSync(file, "utf8")).toBe("Ship it");

  await thread.send("@scripted run touch denied #\u202E\u200B");
  await expect(thread.approval).toContainText("touch denied #U+202EU+200B");
  await expect(thread.approval).toContainText(agentFolder);
  await thread.decide("Deny", "Not now");
  await expect(thread.log).toContainText("Denied by Owner: Not now");
  await thread.settled();
  expect(existsSync(join(agentFolder, "denied"))).toBe(false);
});

test("an answer is shown as on its way until the device has it", async ({ page, thread, device }) => {
  await thread.send("@scripted write notes.txt Ship it");
  await expect(thread.approval).toBeVisible();
  const daemon = await device.daemonPid();
  process.kill(daemon, "SIGSTOP");
  try {
    await thread.decide("Allow");
    await expect(thread.approval).toContainText("Delivering the answer to laptop");
    await page.reload();
    await expect(thread.approval).toContainText("Delivering the answer to laptop");
  } finally {
    process.kill(daemon, "SIGCONT");
  }
  await expect(thread.log).toContainText("Allowed by Owner");
});

test("Stop keeps what was said, a failure can be retried, and the history has it all", async ({
  page,
  thread,
  account,
}) => {
  await thread.send("@scripted say So far then wait never");
  await expect(thread.turns("scripted")).toContainText("So far");
  await thread.stop();
  await page.reload();
  await expect(thread.turns("scripted")).toContainText(/So far.*Stopped/);

  await thread.send("@scripted fail 401");
  await expect(thread.log.getByRole("button", { name: "Retry" })).toHaveCount(2);
  const [failed] = (await account.api.runs.list.query({ workspace: account.workspace })).items;
  await expect(thread.turns("scripted").last()).toContainText(failed!.failure!.remedy.replaceAll("`", ""));
  await thread.turns("scripted").last().getByRole("button", { name: "Retry" }).click();

  await goTo(page, "Runs");
  await expect(runRows(page)).toHaveText([/^Failed/, /^Failed/, /^Stopped/]);
  await page.getByLabel("Status").selectOption("Stopped");
  await page.reload();
  await expect(runRows(page)).toHaveText([/^Stopped/]);

  await runRows(page).getByRole("link").click();
  await page.getByRole("button", { name: "Exact prompt and context" }).click();
  await expect(page.getByRole("log")).toContainText("<request from=");
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download as JSONL" }).click();
  const lines = readFileSync(await (await download).path(), "utf8")
    .trimEnd()
    .split("\n");
  expect(lines.map((line): unknown => JSON.parse(line))).toEqual(
    await allEvents(account, page.url().split("/").at(-1)!),
  );
});

test("a job opens for a colleague once it is shared", async ({ page, browser, server, account }) => {
  const { id } = await account.api.runs.start.mutate({ workspace: account.workspace, prompt: "say Done" });
  const url = `${server.url}/w/${account.workspace}/runs/${id}`;
  await invite(account, "Member", "member");
  const colleague = await browser.newPage();
  await signIn(colleague, server.url, { ...OWNER, email: "member@example.com" });
  await colleague.goto(url);
  await expect(colleague.getByText("Nothing is here")).toBeVisible();

  await signIn(page, server.url);
  await page.goto(url);
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("radio", { name: "Everyone in the workspace" }).click();
  await expect(colleague.getByRole("log")).toContainText("Completed");
  await page.getByRole("radio", { name: "Private" }).click();
  await expect(colleague.getByText("Nothing is here")).toBeVisible();
  await colleague.close();
});
