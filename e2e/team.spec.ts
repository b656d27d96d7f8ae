import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { invite } from "./fixtures/api";
import { TestDevice } from "./fixtures/device";
import { agentTest } from "./pages/test";
import { ThreadPage } from "./pages/thread";
import { confirm, goTo } from "./pages/workspace";

const test = agentTest.extend({
  async desktop({}, provide) {
    const device = new TestDevice();
    await provide(device);
    await device.stop();
  },
});

test("two people discuss, an agent answers and hands off, the other owner approves, an admin unpairs", async ({
  page,
  browser,
  account,
  thread,
  desktop,
}) => {
  await desktop.pair(await invite(account, "Colleague", "member"), "desktop");
  const folder = await desktop.addScriptedAgent("writer");
  const colleague = await ThreadPage.signedIn(browser, account.url, "Colleague");

  await thread.send("When do we ship?");
  await expect(colleague.turns("Owner")).toContainText("When do we ship?");
  await colleague.send("On Friday, after the freeze.");
  await expect(thread.turns("Colleague")).toContainText("On Friday");
  await thread.send("@scripted prompt");
  await expect(colleague.turns("scripted")).toContainText(/When do we ship\?.*On Friday, after the freeze\./s);

  await thread.composer.fill("@wri");
  await expect(page.getByRole("listbox")).toContainText("ask Colleague to share it");
  await thread.send("@writer say Hello");
  await expect(thread.log).toContainText("@writer is not shared with Owner. Ask its owner, Colleague");

  for (const name of ["shop", "diary"]) await desktop.cli("projects", "add", desktop.folder(name));
  await goTo(colleague.page, "Agents");
  await expect(colleague.page.getByRole("button", { name: "Share scripted" })).toBeHidden();
  await colleague.page.getByRole("button", { name: "Share writer" }).click();
  const sharing = colleague.page.getByRole("dialog");
  await sharing.getByLabel("Some people").check();
  await sharing.getByRole("checkbox", { name: "Owner" }).check();
  await sharing.getByRole("checkbox", { name: "diary" }).uncheck();
  await sharing.getByRole("spinbutton", { name: "Runs" }).fill("1");
  await sharing.getByRole("button", { name: "Save" }).click();
  await expect(colleague.page.getByText("shared with 1 person")).toBeVisible();
  const { items: audited } = await account.api.audit.list.query({ workspace: account.workspace, subject: "agent" });
  expect(audited[0].detail).toBe("Owner, in shop");
  await goTo(colleague.page, "A thread");

  // In two pieces, so that the mention is the agent's and not this message's.
  await thread.send("@scripted chunks @|writer write date.txt Friday");
  await expect(thread.approval).toContainText("date.txt");
  await expect(thread.approval.getByRole("button", { name: "Allow" })).toBeHidden();
  await expect(colleague.approval).toContainText("Requested by Owner");
  await colleague.decide("Allow");
  await expect(thread.turns("writer")).toContainText("Wrote date.txt.");
  expect(readFileSync(join(folder, "date.txt"), "utf8")).toBe("Friday");

  await thread.settled();
  await thread.act("Wrote date.txt.", "Reply");
  await thread.send("say Once more");
  await expect(thread.turns("writer").last()).toContainText("writer has reached its daily cap on runs.");
  await thread.turns("writer").first().getByRole("link", { name: "View run" }).click();
  await expect(page.getByRole("complementary")).toContainText("Handed off byscripted");

  const { api, workspace } = account;
  const hidden = await api.threads.create.mutate({ workspace, title: "Hidden", private: true });
  const [runId] = (await api.messages.post.mutate({ threadId: hidden.id, text: "@writer say Hello" })).runIds;
  await colleague.page.goto(`${account.url}/w/${workspace}/runs/${runId}`);
  await expect(colleague.page.getByRole("complementary")).toContainText("A private thread that you are not in");
  await goTo(colleague.page, "A thread");

  await goTo(page, "Devices");
  await confirm(page, "Unpair", "desktop");
  await colleague.composer.fill("@");
  await expect(colleague.page.getByRole("listbox").getByRole("option")).toHaveText([/@owner.*Online/, /@scripted/]);
  await expect(colleague.turns("writer").first()).toContainText("Wrote date.txt.");
  await colleague.page.context().close();
});

test("a fallback's attempt is shown with its reason and its own prompt", async ({ page, thread, device }) => {
  await device.addScriptedAgent("spare");
  await device.cli("edit", "scripted", "--fallback", "spare");
  await thread.send("@scripted say Trying then fail 429");
  const attempts = /Trying.*scripted could not go on, so spare took over\..*Rate limit exceeded.*for spare/s;
  await expect(thread.turns("scripted")).toContainText(attempts);

  await thread.log.getByRole("link", { name: "View run" }).click();
  const timeline = page.getByRole("log", { name: "Timeline" });
  await expect(timeline).toContainText(attempts);
  const prompts = timeline.getByRole("button", { name: "Exact prompt and context" });
  await expect(prompts).toHaveCount(2);
  for (const prompt of await prompts.all()) await prompt.click();
  await expect(timeline.locator("pre")).toContainText(["fail 429", "fail 429"]);
  await expect(timeline.getByText(/^In \//)).toHaveCount(2);
});
