import { expect } from "@playwright/test";
import { until } from "./fixtures/api";
import { startScriptedModel } from "./fixtures/scripted-model";
import { WorkflowScript } from "./fixtures/workflow-script";
import { signIn } from "./pages/account";
import { test } from "./pages/test";

test("a workflow's page shows its runs and progress live, and takes its approval", async ({
  page,
  account,
  device,
}) => {
  const { api, url, workspace } = account;
  await device.pair(account);
  const model = await startScriptedModel({ toolless: true });
  model.script({ say: '"Released"' });
  await device.cli("env", "model", "--set", `LLM_BASE_URL=${model.url}`, "--set", "LLM_MODEL=m");
  const script = new WorkflowScript(device, "release").write(`
    await w.step("Build", () => { throw new Error("No compiler"); }).catch(() => undefined);
    await w.map([1, 2, 3], async (n) => {
      if (n === 3) await w.approve("Upload the last one?");
      await w.step("Upload " + n, () => n);
    }, { label: "Uploads", concurrency: 1 });
    return (await w.think("Announce it")).output;`);
  const running = script.run();
  await signIn(page, url);
  await page.waitForURL("**/w/**");
  const { id } = await until(async () => (await api.runs.list.query({ workspace, kind: "workflow" })).items[0]);
  await page.goto(`${url}/w/${workspace}/runs/${id}`);

  const tree = page.getByRole("region", { name: "Child runs" });
  await expect(page.getByRole("progressbar", { name: "Uploads" })).toContainText("2 of 3");
  await expect(tree.getByRole("link")).toHaveText([/^Build/, /^Upload 1/, /^Upload 2/]);
  await page.getByRole("button", { name: "Allow" }).click();
  await expect(page.getByRole("progressbar", { name: "Uploads" })).toContainText("3 of 3");
  await expect(tree).toContainText(/5 child runs.*4 completed.*1 failed.*110 tokens/);
  expect(await running).toMatchObject({ status: "completed", output: "Released" });
  await model.stop();

  await tree.getByRole("button", { name: "1 failed" }).click();
  await tree.getByRole("link").click();
  await expect(page.getByRole("log", { name: "Timeline" })).toContainText("No compiler");
});
