import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { packageRoot } from "../../server/platform/package-root";
import { initialise, installStandIn, TASK, taskTitles } from "../fixtures/agentplane";
import { TestDevice } from "../fixtures/device";
import { prepareRealCli, REAL_CLIS } from "../fixtures/real-clis";
import { call, startScriptedModel } from "../fixtures/scripted-model";
import { saveFile } from "./real-agent";

/** A CLI whose model tries two changes of its own, creates a task, and then takes `toolStep`. */
async function scene(type, toolStep) {
  const device = new TestDevice();
  const model = await startScriptedModel();
  onTestFinished(async () => void (await Promise.all([device.stop(), model.stop()])));
  const cli = await prepareRealCli(type, device.userHome, model.url);
  installStandIn(cli.bin);
  const cwd = initialise(device.folder("shop"));
  const { write, shell } = REAL_CLIS[type].tools;
  model.script(
    write(join(cwd, "direct.txt"), "No\n"),
    shell("ap task list; touch direct.txt"),
    shell("agentplane task new --title Routed"),
    toolStep,
    { say: "Done." },
  );
  function expectEnforced() {
    expect(existsSync(join(cwd, "direct.txt"))).toBe(false);
    expect(taskTitles(cwd)).toEqual(["Mend the gate", "Routed"]);
    expect(model.prompts()[0]).toContain("instead of committing directly");
    expect(model.prompts().at(-1)).toMatch(/must go through AgentPlane[^]*execute the task/);
  }
  return { device, model, cwd, ...cli, expectEnforced };
}

test.each([
  ["claude", "mcp__muster__"],
  ["codex", "mcp__muster/"],
])("under enforce, the real %s has its writes blocked and agentplane let through", async (type, prefix) => {
  const step = call(`${prefix}agentplane_next_action`, { taskId: TASK });
  const { device, cwd, bin, variables, expectEnforced } = await scene(type, step);
  device.env.PATH = `${bin}:${device.env.PATH}`;
  await device.cli("env", type, ...Object.entries(variables).flatMap((variable) => ["--set", variable.join("=")]));
  await device.cli("agentplane", "set", "mutationMode", "enforce");

  const job = await device.json("run", "--prompt", "Mend the gate", "--client", type, "--cwd", cwd, "--sync");

  expect(job).toMatchObject({ status: "completed" });
  expectEnforced();
});

test("a plain OpenClaw installs and inspects the plugin, which enforces with no server or daemon", async () => {
  const step = call("tool_call", { id: "agentplane_next_action", args: { taskId: TASK } });
  const { device, model, cwd, bin, expectEnforced } = await scene("openclaw", step);
  const env = { HOME: device.userHome, PATH: bin };
  const openclaw = (...args) => execa("openclaw", args, { env, extendEnv: false, cwd: device.root, stdin: "ignore" });
  await openclaw("plugins", "install", join(packageRoot, "dist/connector.tgz"), "--force", "--accept-capabilities");

  const file = join(device.userHome, ".openclaw/openclaw.json");
  const config = JSON.parse(readFileSync(file, "utf8"));
  const own = {
    baseUrl: `${model.url}/v1`,
    apiKey: "dummy",
    api: "openai-completions",
    models: [{ id: "m", name: "M" }],
  };
  Object.assign(config.plugins.entries.muster, {
    hooks: { allowConversationAccess: true },
    config: { mutationMode: "enforce" },
  });
  await saveFile(file, {
    ...config,
    agents: { defaults: { model: { primary: "own/m" }, workspace: cwd } },
    models: { providers: { own } },
    tools: { alsoAllow: ["muster"] },
  });

  const { stdout } = await openclaw("plugins", "inspect", "muster", "--runtime", "--json");
  expect(JSON.parse(stdout).plugin).toMatchObject({
    status: "loaded",
    toolNames: ["agentplane_doctor", "agentplane_task_brief", "agentplane_next_action", "agentplane_work_resume"],
    services: ["agentplane"],
  });
  expect(JSON.parse(stdout).gatewayMethods).toEqual(["agentplane.doctor"]);

  await openclaw("agent", "--local", "--agent", "main", "-m", "Mend the gate", "--json");
  expectEnforced();
  expect(existsSync(device.connectorHome)).toBe(false);
});
