import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { packageRoot } from "../../server/platform/package-root";
import { until } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import { prepareRealCli } from "../fixtures/real-clis";
import { startScriptedModel } from "../fixtures/scripted-model";

const device = new TestDevice();
const cwd = device.folder("home/project");
const read = (path) => readFileSync(join(cwd, "workflows", path), "utf8");
const json = (value) => ({ say: JSON.stringify(value) });
let agentModel, thinkModel;

beforeAll(async () => {
  const prefix = device.folder("installed");
  await device.shell(
    `npm install --offline --no-audit --prefix "${prefix}" "${join(packageRoot, "dist/connector.tgz")}"`,
  );
  device.program = join(prefix, "node_modules/@muster/connector/bin/agent-connector.js");
  [agentModel, thinkModel] = await Promise.all([startScriptedModel(), startScriptedModel({ toolless: true })]);
  const { bin, variables } = await prepareRealCli("claude", device.userHome, agentModel.url);
  device.env.PATH = `${bin}:${device.env.PATH}`;
  await device.cli("env", "claude", ...Object.entries(variables).flatMap((variable) => ["--set", variable.join("=")]));
  await device.cli("env", "model", "--set", `LLM_BASE_URL=${thinkModel.url}`, "--set", "LLM_MODEL=m");
  await device.cli("workflows", "setup");
});
afterAll(() => Promise.all([device.stop(), agentModel.stop(), thinkModel.stop()]));

async function runExample(name) {
  const { stdout, stderr, exitCode } = await device.attempt(["workflows", "run", name], { cwd });
  expect(exitCode, stderr).toBe(0);
  return stdout;
}

test("batch-analyze, killed while the real Claude Code is at work, resumes without a second model call", async () => {
  let release;
  thinkModel.answer((prompt) => {
    const summary = prompt.match(/About \w+/g)?.join(", ");
    if (summary) return json({ summary, priorities: ["Export"] });
    return json({ kind: prompt.includes("Thanks") ? "other" : "bug" });
  });
  agentModel.answer(async (prompt) => {
    const [, topic] = /Analyse this bug: ".*(export|theme|Signing)/.exec(prompt);
    if (topic === "Signing") await new Promise((resolve) => (release = resolve));
    return { say: `About ${topic}` };
  });
  writeFileSync(join(cwd, "mine.mjs"), await device.cli("workflows", "examples", "batch-analyze"));
  const start = () => execa(process.execPath, ["mine.mjs"], { cwd, env: device.env, extendEnv: false, reject: false });

  const first = start();
  await until(() => release);
  first.kill("SIGKILL");
  await first;
  const second = start();
  let said = "";
  second.stderr.on("data", (text) => (said += text));
  await until(() => said.includes("Analyse: 0 of 3"));
  release();

  expect((await second).stdout).toBe("About export, About theme, About Signing\n\n1. Export");
  expect([thinkModel.prompts().length, agentModel.prompts().length]).toEqual([5, 3]);
  expect(JSON.parse(read("batch-analyze/results/analyses.json"))).toHaveLength(3);
  // The skill that setup linked.
  expect(agentModel.prompts()[0]).toContain("keep the control flow in code");
});

test("research-pipeline gives a stage that fails its check another go", async () => {
  agentModel.script({ say: "Vague notes" }, { say: "Notes from README.md" });
  const verdict = (problem) => json({ passes: problem === "", problem });
  thinkModel.script(
    ...[verdict("No sources"), verdict("")],
    ...[json({ findings: ["It is small"], openQuestions: [] }), verdict("")],
    ...[json({ markdown: "# Report" }), verdict("")],
  );
  expect(await runExample("research-pipeline")).toBe("# Report");
  expect(agentModel.prompts().at(-1)).toContain("fell short: No sources");
  expect(read("research-pipeline/results/notes.md")).toBe("Notes from README.md");
});

test("monitor-and-act calls on the agent only when the gate says so, and keeps a history", async () => {
  agentModel.script({ say: "Clear the cache." });
  const before = agentModel.prompts().length;
  thinkModel.script(json({ act: false, reason: "Plenty of room" }), json({ act: true, reason: "Filling fast" }));
  expect(await runExample("monitor-and-act")).toBe("Nothing to do: Plenty of room");
  expect(agentModel.prompts()).toHaveLength(before);
  expect(await runExample("monitor-and-act")).toBe("Clear the cache.");
  expect(thinkModel.prompts().at(-1)).toContain(",false");
  expect(read("monitor-and-act/state/history.csv")).toMatch(/^time,.*\n.*,false\n.*,true\n$/);
});

test("the real OpenClaw accepts its file as setup leaves it", async () => {
  const { env } = await prepareRealCli("openclaw", device.folder("other-home"), agentModel.url);
  const file = join(env.HOME, ".openclaw/openclaw.json");
  writeFileSync(file, "{\n  // Mine\n  update: { checkOnStart: false },\n  tools: { profile: 'coding', },\n}\n");
  await device.cli("workflows", "setup", "--config", file);
  expect(readFileSync(file, "utf8")).toMatch(/\/\/ Mine\n {2}update[^]*llm-task/);
  const { stdout } = await execa(join(env.PATH, "openclaw"), ["config", "validate", "--json"], {
    env,
    extendEnv: false,
  });
  expect(JSON.parse(stdout)).toMatchObject({ valid: true, warnings: [] });
});
