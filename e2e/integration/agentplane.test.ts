import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { initialise, installStandIn, TASK } from "../fixtures/agentplane";
import { allEvents, createOwner, newThread } from "../fixtures/api";
import { SCRIPTED_AGENT, TestDevice } from "../fixtures/device";
import { startInProcess } from "../fixtures/in-process-server";

const device = new TestDevice();
const shop = initialise(device.folder("shop"));
beforeAll(async () => {
  installStandIn(device.bin);
  await device.cli("create", "scripted", "--type", "acp", "--command", SCRIPTED_AGENT, "--cwd", shop);
  await device.cli("projects", "add", shop);
});
afterAll(() => device.stop());

async function job(prompt, ...flags) {
  const { stdout } = await device.attempt(["run", "--prompt", prompt, "--cwd", shop, "--sync", "--json", ...flags]);
  return JSON.parse(stdout);
}
const scripted = (prompt, ...flags) => job(prompt, "--agent", "scripted", ...flags);
const tools = ["task_brief", "work_resume"]
  .map((name) => `tool agentplane_${name} {"taskId":"${TASK}"}`)
  .join(" then ");

test("by default a job is advised, has the tools, and may write", async () => {
  const { stdout } = await scripted(`prompt then ${tools} then write advised.txt Yes`);
  expect(stdout).toMatch(/^<agentplane>[^]*Mend the gate[^]*work resume: /);
  expect(existsSync(join(shop, "advised.txt"))).toBe(true);
});

test("resuming is no way round read-only", async () => {
  const { stdout } = await scripted(tools, "--policy", "read-only");
  expect(stdout).toMatch(/Mend the gate[^]*agentplane_work_resume was denied.*read-only/);
});

test("a project's setting goes before the device's, and an agent that cannot ask is refused", async () => {
  expect(await device.attempt(["agentplane", "set", "mutationMode", "strict"])).toMatchObject({ exitCode: 2 });
  await device.cli("agentplane", "set", "mutationMode", "off");
  const shown = await device.json("agentplane", "set", "mutation-mode", " Enforce", "--project", "shop");
  expect(shown).toMatchObject({ settings: { mutationMode: "enforce" }, installed: true, initialised: true });

  const command = ["--client", "command", "--command", "touch unasked"];
  expect((await job("Go", ...command)).failure).toMatchObject({ message: expect.stringContaining("AgentPlane") });
  expect(existsSync(join(shop, "unasked"))).toBe(false);

  await device.cli("agentplane", "unset", "mutationMode", "--project", shop);
  expect(await job("Go", ...command)).toMatchObject({ status: "completed" });
});

test("a thread's worktree counts as its project", async () => {
  const server = await startInProcess();
  onTestFinished(() => server.close());
  const owner = await createOwner(server.url);
  const commit =
    "git init -q && git add .agentplane && git -c user.name=T -c user.email=t@example.com commit -qm Start";
  await device.shell(commit, { cwd: shop });
  await device.pair(owner);
  await device.cli("connect", "scripted");
  await device.cli("agentplane", "set", "mutationMode", "enforce", "--project", shop);
  await device.cli("agentplane", "set", "allowedRoots", shop);
  const [{ projects }] = (await owner.api.devices.list.query({ workspace: owner.workspace })).items;
  const thread = await newThread(owner, "Gate", projects[0].id);
  await owner.api.threads.update.mutate({ threadId: thread.id, worktree: true });

  const { id, output } = await thread.ask(
    `@scripted write a.txt No then tool agentplane_task_brief {"taskId":"${TASK}"}`,
  );

  const events = await allEvents(owner, id);
  const { cwd } = events.find(({ type }) => type === "prompt");
  expect(cwd).toContain("worktrees");
  expect(output).toContain(`"root":"${cwd}","exitCode":0`);
  expect(events.filter(({ type }) => type === "agentplane")).toMatchObject([
    { mode: "enforce" },
    { blocked: "Write a.txt" },
    { task: TASK },
  ]);
});
