import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { allEvents, createOwner, finished, newThread, until } from "../fixtures/api";
import { isRunning, TestDevice } from "../fixtures/device";
import { startInProcess } from "../fixtures/in-process-server";

const workspace = "acme";
const KEY = "a-model-key-0123456789";
let server, owner, api, device, cwd;
beforeAll(async () => {
  server = await startInProcess();
  owner = await createOwner(server.url);
  ({ api } = owner);
  device = new TestDevice({ env: { MUSTER_TOKEN: owner.token, UNRELATED_SECRET: "unrelated" } });
  await device.pair(owner);
  await device.cli("env", "acp", "--set", `SOME_API_KEY=${KEY}`);
  await device.cli("env", "claude", "--set", "OTHER_AGENTS_KEY=not-for-this-agent");
  cwd = await device.addScriptedAgent("scripted");
});
afterAll(async () => {
  await device.stop();
  await server.close();
});

const run = (runId) => api.runs.get.query({ runId });
const approvalOf = (runId) =>
  until(async () => (await api.approvals.list.query({ workspace })).items.find((item) => item.runId === runId));

test("the agent gets the thread's history once, and remembers across a restart of the daemon", async () => {
  const thread = await newThread(owner);
  await thread.post("the build is red");
  await thread.ask("@scripted crash");
  const first = (await thread.ask("@scripted prompt")).output;
  expect(first).toContain('{"from":"Owner (owner)","text":"the build is red"}');
  expect(first).not.toContain("crashed");
  expect(first.match(/@scripted prompt/g)).toHaveLength(1);
  const turns = Number((await thread.ask("@scripted turns")).output.slice(7));

  await device.cli("down");
  await thread.post("it is green again");
  const runId = await thread.post("@scripted prompt then turns");
  expect((await run(runId)).queueReason).toBe("laptop is offline. The run starts when it is back.");
  await device.cli("up");
  const { output } = await finished(owner, runId);
  expect(output).toContain('<transcript>\n{"from":"Owner (owner)","text":"it is green again"}\n</transcript>');
  expect(output).toContain(`Turns: ${turns + 1}`);
  expect((await thread.ask("@scripted history")).output).toContain("the build is red");
  expect((await (await newThread(owner)).ask("@scripted turns")).output).toBe("Turns: 1");
});

test("an agent stays warm between turns, until its settings change", async () => {
  const thread = await newThread(owner);
  const launch = async () => /MUSTER_RUN=.+/.exec((await thread.ask("@scripted env")).output)[0];
  const first = await launch();
  expect(await launch()).toBe(first);
  await device.cli("env", "scripted", "--set", "CHANGED=yes");
  expect(await launch()).not.toBe(first);
  expect((await thread.ask("@scripted turns")).output).toBe("Turns: 4");
});

test("one submission sent six times is one message and one run", async () => {
  const { id: threadId } = await newThread(owner);
  const message = { id: randomUUID(), threadId, text: "@scripted turns" };
  const replies = await Promise.all(Array.from({ length: 6 }, () => api.messages.post.mutate(message)));
  expect(new Set(replies.map((reply) => JSON.stringify(reply))).size).toBe(1);
  await finished(owner, replies[0].runIds[0]);
  const { items } = await api.messages.list.query({ threadId });
  expect(items.map(({ seq, text }) => [seq, text])).toEqual([
    [1, "@scripted turns"],
    [2, "Turns: 1"],
  ]);
  await expect(api.messages.post.mutate({ ...message, text: "other" })).rejects.toThrow("already used");
});

test("a message sent during a turn queues behind it, says so, and can be withdrawn", async () => {
  const thread = await newThread(owner);
  await thread.post("@scripted wait go");
  const withdrawn = await thread.post("@scripted say withdrawn");
  const next = await thread.post("@scripted turns");
  await expect.poll(async () => (await run(next)).queueReason).toContain("earlier turn");
  await api.runs.cancel.mutate({ runId: withdrawn });
  writeFileSync(join(cwd, "go"), "");
  expect((await finished(owner, next)).output).toBe("Turns: 2");
  expect((await run(withdrawn)).status).toBe("cancelled");
});

test("reads in the folder pass, and a write waits for the first answer", async () => {
  const thread = await newThread(owner);
  writeFileSync(join(cwd, "notes.txt"), "some notes");
  expect((await thread.ask("@scripted read notes.txt")).status).toBe("completed");

  for (const [decision, opposite] of [
    ["deny", "allow"],
    ["allow", "deny"],
  ]) {
    const runId = await thread.post("@scripted write new.txt hello");
    const { id: approvalId } = await approvalOf(runId);
    expect([(await run(runId)).status, existsSync(join(cwd, "new.txt"))]).toEqual(["waiting", false]);
    await api.approvals.decide.mutate({ approvalId, decision });
    await expect(api.approvals.decide.mutate({ approvalId, decision: opposite })).rejects.toThrow("already answered");
    await finished(owner, runId);
    expect(await allEvents(owner, runId)).toContainEqual(
      expect.objectContaining({ type: "answer", decision, by: "Owner" }),
    );
  }
  expect(readFileSync(join(cwd, "new.txt"), "utf8")).toBe("hello");
});

test("Stop kills the whole process tree, and Retry asks again", async () => {
  const thread = await newThread(owner);
  const runId = await thread.post("@scripted run (setsid sh -c 'echo $$ > escaped; exec sleep 600' &); sleep 600");
  await api.approvals.decide.mutate({ approvalId: (await approvalOf(runId)).id, decision: "allow" });
  const pid = await until(async () => Number((await device.shell("cat escaped", { cwd })).stdout));
  await api.runs.cancel.mutate({ runId });
  expect((await finished(owner, runId)).status).toBe("cancelled");
  expect(await isRunning(pid)).toBe(false);

  const { id: again } = await api.runs.retry.mutate({ runId });
  await approvalOf(again);
  await api.runs.cancel.mutate({ runId: again });
  expect((await finished(owner, again)).status).toBe("cancelled");
  expect((await api.approvals.list.query({ workspace })).items).toEqual([]);
});

test("an agent's environment holds no secret but its own, and that never reaches the journal", async () => {
  const { id } = await api.runs.start.mutate({
    workspace,
    agent: "Scripted",
    prompt: `env then chunks a-model-ke|y-0123456789`,
  });
  const { output } = await finished(owner, id);
  expect(output).toContain("SOME_API_KEY=[redacted]");
  expect(output).toMatch(/\n\[redacted\]$/);
  expect(output).not.toMatch(/MUSTER_TOKEN|UNRELATED_SECRET|OTHER_AGENTS_KEY|ms[dt]_/);
  await until(() => existsSync(device.journalPath(id, "done")));
  expect(readFileSync(device.journalPath(id, "done"), "utf8")).not.toContain(KEY);
});

test("a NUL, a lone surrogate and 50 MB of tool output block nothing", async () => {
  writeFileSync(join(cwd, "odd.txt"), "a\0b");
  const thread = await newThread(owner);
  expect((await thread.ask("@scripted read odd.txt then say x\uD800y")).output).toMatch(/x\uFFFDy$/);
  const runId = await thread.post(
    `@scripted run node -e "process.stdout.write('\\0\\ud800'.repeat(9) + 'x'.repeat(5e7))"`,
  );
  await api.approvals.decide.mutate({ approvalId: (await approvalOf(runId)).id, decision: "allow" });
  expect((await finished(owner, runId)).status).toBe("completed");
  const { output } = (await allEvents(owner, runId)).find((event) => event.type === "tool_result");
  expect(output).toHaveLength(64_000);
  expect(output).toContain("cut");
});

test("a thread's project is the run's folder, and a missing one is named", async () => {
  const path = device.folder("project");
  await device.cli("projects", "add", path);
  const [project] = (await api.projects.list.query({ workspace })).items;
  const thread = await newThread(owner, "In a project", project.id);
  const { id } = await thread.ask("@scripted say hi");
  expect((await allEvents(owner, id))[0]).toMatchObject({ type: "prompt", cwd: path });

  await device.cli("projects", "remove", "project");
  expect((await thread.ask("@scripted say hi")).failure.message).toBe("laptop does not have the project project.");
  expect((await device.attempt(["projects", "add", device.userHome])).stderr).toContain("all of your home folder");
});

test("a stopped agent's messages wait until its owner starts it", async () => {
  const [{ id: agentId }] = (await api.agents.list.query({ workspace })).items;
  await api.agents.stop.mutate({ agentId });
  expect((await api.agents.list.query({ workspace })).items[0].online).toBe(false);
  const runId = await (await newThread(owner)).post("@scripted say awake");
  expect((await run(runId)).queueReason).toContain("is stopped");
  await api.agents.start.mutate({ agentId });
  expect((await finished(owner, runId)).output).toBe("awake");
});

test("run history pages newest first without a gap or a repeat", async () => {
  const all = (await api.runs.list.query({ workspace, limit: 500 })).items.map(({ id }) => id);
  const paged = [];
  for (let cursor; cursor !== null;) {
    const page = await api.runs.list.query({ workspace, limit: 3, cursor });
    paged.push(...page.items.map(({ id }) => id));
    cursor = page.nextCursor;
  }
  expect(all.length).toBeGreaterThan(6);
  expect(paged).toEqual(all);
});
