import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { allEvents, createOwner, finished, invite, newThread, until } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import { startInProcess } from "../fixtures/in-process-server";
import { startScriptedModel } from "../fixtures/scripted-model";
import { WorkflowScript } from "../fixtures/workflow-script";

let server, owner, device, model, workspace;
beforeAll(async () => {
  [server, model] = await Promise.all([startInProcess(), startScriptedModel({ toolless: true })]);
  owner = await createOwner(server.url);
  ({ workspace } = owner);
  device = await TestDevice.withScriptedAgent(owner);
  await device.cli("env", "model", "--set", `LLM_BASE_URL=${model.url}`, "--set", "LLM_MODEL=m");
});
afterAll(async () => {
  await device.stop();
  await Promise.all([server.close(), model.stop()]);
});

const children = async (runId) => (await owner.api.runs.tree.query({ runId })).items;
const ended = (runId) => until(() => finished(owner, runId).catch(() => undefined));
const approval = () => until(async () => (await owner.api.approvals.list.query({ workspace })).items[0]);

test("killed at item 37 of 50, it goes on from there and pays for nothing twice", async () => {
  const asked = [];
  let release;
  model.answer(async (prompt) => {
    const item = Number(/Double (\d+)/.exec(prompt)[1]);
    if (asked.push(item) === 37) await new Promise((resolve) => (release = resolve));
    return { say: String(item * 2) };
  });
  const body = (items, last = "") => `
    const doubles = await w.map(${items}, (n) => w.think("Double " + n + (n === 2 ? "${last}" : "")), { concurrency: 1 });
    if (w.input?.fail) throw new Error("Not yet");
    return doubles.reduce((sum, { output }) => sum + output, 0);`;
  const fifty = "Array.from({ length: 50 }, (_, i) => i + 1)";
  const script = new WorkflowScript(device, "doubles").write(body(fifty));

  const first = script.start();
  await until(() => release);
  const killed = script.runId;
  await expect(script.run()).rejects.toThrow("doubles is already running in this folder");
  first.kill("SIGKILL");
  expect(await ended(killed)).toMatchObject({ status: "failed", failure: { reason: "interrupted" } });
  await device.cli("jobs", "cleanup", "--max-age", "0");

  const second = script.start("--input", '{"fail": true}');
  await until(
    async () =>
      script.runId !== killed && (await allEvents(owner, script.runId).catch(() => [])).some(({ done }) => done === 36),
  );
  release();
  expect(JSON.parse((await second).stdout)).toMatchObject({
    exitCode: 1,
    workflows: [{ failure: { reason: "script_error", message: "Not yet" } }],
  });
  expect(asked).toEqual(Array.from({ length: 50 }, (_, i) => i + 1));
  expect(readdirSync(join(script.cwd, "workflows/doubles/runs"))).toHaveLength(51);
  await expect.poll(() => children(killed)).toEqual(Array(37).fill(expect.objectContaining({ status: "completed" })));
  // The second attempt's page has the calls of the first too.
  const resumed = expect.objectContaining({ parentId: script.runId, outputTokens: 10 });
  await expect.poll(() => children(script.runId)).toEqual(Array(50).fill(resumed));

  // Reordered, with one new item and one changed prompt.
  await script.write(body("[3, 51, 2, 1]", " again")).run("--input", '{"fail": true}');
  expect(asked.slice(50)).toEqual([51, 2]);
  expect(await script.run("--fresh")).toMatchObject({ status: "completed", output: "114" });
  expect(script.read("workflows/doubles/results/output.json")).toBe("114\n");
  // What completed is not resumed, and no longer keeps its journals.
  await script.run();
  expect(asked.slice(52)).toEqual([3, 51, 2, 1, 3, 51, 2, 1]);
  await device.cli("jobs", "cleanup", "--max-age", "0");
  expect(existsSync(device.journalPath(killed, "done"))).toBe(false);
  // The Inbox hears of each workflow, not of each of its calls.
  expect(await server.services.db.notification.count({ where: { run: { kind: "think" } } })).toBe(0);
});

test("with no workspace, steps and approvals replay, and only what failed or was denied comes again", async () => {
  const script = new WorkflowScript(device, "release").write(`
    const mark = (text) => fs.appendFileSync("marks", text + " ");
    const big = await w.step("Build", () => (mark("build"), { text: "é".repeat(300_000) }));
    for (const round of [1, 2]) await w.step("Poll", () => w.step("Inner", () => (mark("poll" + round), round)));
    await w.approve("Tag it?");
    await w.map([1, 2, 3], (n) => w.step("Upload", () => {
      mark("upload" + n);
      if (n === 2 && !fs.existsSync("fixed")) throw new Error("No network");
    }), { concurrency: 1 });
    const { note } = await w.approve("Ship it?", { details: "To everyone" });
    return [big.text.length, note];`);
  const answer = async (title, ...flags) => {
    const [{ id, call }] = await until(async () => {
      const waiting = await device.json("workflows", "approve");
      return waiting.length > 0 && waiting;
    });
    expect(call.title).toBe(title);
    await device.cli("workflows", "approve", id.slice(0, 8), ...flags);
  };

  const [first] = await Promise.all([script.run("--local"), answer("Tag it?")]);
  expect(first.failure.message).toBe("No network");
  writeFileSync(join(script.cwd, "fixed"), "");
  const [second] = await Promise.all([script.run("--local"), answer("Ship it?", "--deny", "--note", "Friday")]);
  expect(second.failure.message).toMatch(/^Not approved.*Ship it\? Friday/);
  const [third] = await Promise.all([script.run("--local"), answer("Ship it?", "--note", "Go")]);
  expect(JSON.parse(third.output)).toEqual([300_000, "Go"]);
  expect(script.read("marks")).toBe("build poll1 poll2 upload1 upload2 upload2 upload3 ");
  await expect(owner.api.runs.get.query({ runId: third.runId })).rejects.toThrow("run");
  expect((await device.json("jobs", "list")).filter(({ agent }) => agent === "release")).toHaveLength(3);
});

test("an input is kept for the next attempt, another gets no stale step, and a workspace's token is no obstacle", async () => {
  const { cwd } = new WorkflowScript(device, "greet").write(`
    console.log(await w.step("Load", () => w.input.name));
    if (process.env.GIVE_UP) throw new Error(w.input.name + " is left");
    await w.think("Greet them");`);
  writeFileSync(join(cwd, "one.json"), '\uFEFF{"name": "one"}\r\n');
  const env = { MUSTER_URL: server.url, MUSTER_TOKEN: "mst_any", GIVE_UP: "1" };
  const run = (...words) => device.attempt(["workflows", "run", "greet.mjs", ...words], { cwd, env });
  const stderr = expect.stringContaining("w.invoke and w.think run on this device");
  expect(await run("--input", "@one.json")).toMatchObject({ stdout: "one", stderr });
  expect((await run()).stderr).toContain("one is left");
  env.GIVE_UP = "";
  model.script({ say: "1" });
  expect(await run("--", '--input={"name": "two"}')).toMatchObject({ stdout: "two", exitCode: 0 });
});

test("on resuming, a step takes no result of another that looks the same, or of another Set", async () => {
  const script = new WorkflowScript(device, "send").write(`
    const isFixed = fs.existsSync("fixed");
    const send = (name) => {
      if (name === "ann" && !isFixed) throw new Error("No network");
      fs.appendFileSync("marks", name + " ");
      return name;
    };
    const sent = await Promise.allSettled(["ann", "bob"].map((name) => w.step("Send", () => send(name))));
    const seen = new Set([isFixed]);
    const listed = await w.step("List", () => [...seen], { input: seen });
    if (!isFixed) throw new Error("One is left");
    return [...sent.map(({ value }) => value), ...listed];`);
  expect((await script.run("--local")).failure.message).toBe("One is left");
  writeFileSync(join(script.cwd, "fixed"), "");
  expect(JSON.parse((await script.run("--local")).output)).toEqual(["ann", "bob", true]);
  expect(script.read("marks")).toBe("bob ann ");
});

test("an approval holds for the input that it was given for, however large", async () => {
  const script = new WorkflowScript(device, "deploy").write(`
    await w.approve("Deploy?");
    throw new Error("Deployed to " + w.input[0]);`);
  writeFileSync(join(script.cwd, "prod.json"), JSON.stringify(["prod", "x".repeat(600_000)]));
  const answer = async (...flags) => {
    const { id } = await until(async () => (await device.json("workflows", "approve"))[0]);
    await device.cli("workflows", "approve", id, ...flags);
  };
  const run = async (...flags) => (await script.run("--local", ...flags)).failure.message;

  await Promise.all([run("--input", '["staging"]'), answer()]);
  expect(await run()).toBe("Deployed to staging");
  await Promise.all([run("--input", "@prod.json"), answer("--deny")]);
  expect((await Promise.all([run(), answer("--deny")]))[0]).toMatch(/^Not approved/);
  const { stderr } = await device.attempt(["workflows", "run", script.file, "--", "--input", "{to: 1}"]);
  expect(stderr).toContain("--input takes JSON");
});

test("a registered workflow starts from the workspace, under its policy, and posts its result", async () => {
  const script = new WorkflowScript(device, "notes").write(`
    console.log("Starting");
    await w.approve("Write " + w.input.file + "?");
    const outside = await w.invoke("say no", { cwd: ".." }).catch((error) => error.message);
    const { execSync } = await import("node:child_process");
    const answering = execSync('node "${device.program}" workflows approve 2>&1 || true', { encoding: "utf8" });
    const { output } = await w.invoke("write " + w.input.file + " Hello");
    return [outside, answering, output].join("\\n");`);
  await device.cli("workflows", "add", script.file, "--cwd", script.cwd);
  expect((await owner.api.workflows.list.query({ workspace })).items).toMatchObject([{ name: "notes" }]);
  const { id: threadId } = await newThread(owner);
  const start = () =>
    owner.api.workflows.start.mutate({ workspace, name: "Notes", input: { file: "a.txt" }, threadId });

  const { id } = await start();
  for (const title of ["Write a.txt?", "a.txt"]) {
    const { id: approvalId, event } = await approval();
    expect(event.call.title).toContain(title);
    expect(existsSync(join(script.cwd, "a.txt"))).toBe(false);
    await owner.api.approvals.decide.mutate({ approvalId, decision: "allow" });
  }
  const { output } = await finished(owner, id);
  expect(output).toMatch(/must work within[^]*An agent cannot change the connector[^]*Wrote a.txt/);
  expect((await owner.api.messages.list.query({ threadId })).items).toMatchObject([{ text: output }]);
  expect(await allEvents(owner, id)).toContainEqual(expect.objectContaining({ type: "notice", text: "Starting" }));
  expect(await children(id)).toMatchObject([{ kind: "job", parentId: id }]);

  // Else whoever steers its agent could have code run at the next start.
  await device.cli("policy", "set", "--owner", "edits");
  script.write(`await w.invoke("write notes.mjs Mine");`);
  const rewriting = await start();
  const asked = await approval();
  expect(asked.event.reason).toContain("a registered workflow");
  await owner.api.approvals.decide.mutate({ approvalId: asked.id, decision: "deny" });
  await finished(owner, rewriting.id);

  script.write(`w.signal.onabort = () => fs.writeFileSync("told", ""); await w.invoke("wait never");`);
  const { id: runId } = await start();
  await until(async () => (await children(runId)).length > 0);
  await owner.api.runs.cancel.mutate({ runId });
  expect((await finished(owner, runId)).status).toBe("cancelled");
  await expect.poll(() => children(runId)).toMatchObject([{ status: "cancelled" }]);
  expect(existsSync(join(script.cwd, "told"))).toBe(true);

  script.write("syntax error");
  expect((await finished(owner, (await start()).id)).failure.message).toContain("SyntaxError");
  await device.cli("workflows", "remove", "notes");
  await expect(start()).rejects.toThrow("No device of yours has the workflow notes");
});

test("a run that has ended can be shared with the workspace, along with its children, and closed again", async () => {
  const viewer = await invite(owner, "Viewer", "viewer");
  const script = new WorkflowScript(device, "shared").write(`await w.invoke("say Inner"); await w.approve("End?");`);
  await device.cli("workflows", "add", script.file, "--cwd", script.cwd);
  const { id: runId } = await owner.api.workflows.start.mutate({ workspace, name: "shared" });
  const share = (shared) => owner.api.runs.share.mutate({ runId, shared });
  const seen = async () => (await viewer.api.runs.list.query({ workspace })).items.filter(({ thread }) => !thread);

  const { id: approvalId } = await approval();
  await expect(share(true)).rejects.toThrow("once it has ended");
  await owner.api.approvals.decide.mutate({ approvalId, decision: "allow" });
  expect(await finished(owner, runId)).toMatchObject({ canShare: true, isShared: false });
  const [child] = await children(runId);
  await finished(owner, child.id);
  expect(await seen()).toEqual([]);
  const { total } = await owner.api.usage.ofRuns.query({ workspace, kind: "workflow" });
  expect(total, "a workflow has no usage to report").toMatchObject({ tokens: 0, runsWithoutCost: 0 });

  await share(true);
  expect(await seen()).toMatchObject([{ id: child.id }, { id: runId, canRetry: false }]);
  expect(await viewer.api.runs.get.query({ runId: child.id })).toMatchObject({ output: "Inner", canShare: false });
  await expect(viewer.api.runs.share.mutate({ runId, shared: false })).rejects.toThrow("can close it");

  await share(false);
  expect(await seen()).toEqual([]);
  await expect(allEvents(viewer, child.id)).rejects.toThrow("No such run");
  const { items } = await owner.api.audit.list.query({ workspace, subject: "agent" });
  expect(items.map(({ phrase }) => phrase)).toEqual(["stopped sharing a run of", "shared a run of"]);
});

test("a workflow that an agent starts is its child, and cannot leave its folder or answer for a person", async () => {
  const script = new WorkflowScript(device, "scripted").write(`
    const outside = await w.invoke("say no", { cwd: ".." }).catch((error) => error.message);
    await w.approve(outside);`);
  const thread = await newThread(owner);
  const runId = await thread.post(`@scripted run node ${device.program} workflows run scripted.mjs`);
  await owner.api.approvals.decide.mutate({ approvalId: (await approval()).id, decision: "allow" });
  const { id, event } = await approval();
  const run = await owner.api.runs.get.query({ runId: script.runId });
  expect([event.call.title, run.parentId]).toEqual([expect.stringContaining("must work within"), runId]);
  const asAgent = await device.attempt(["workflows", "approve", id], { env: { MUSTER_RUN: "its token" } });
  expect(asAgent.stderr).toContain("An agent cannot");

  await owner.api.runs.cancel.mutate({ runId });
  expect((await finished(owner, script.runId)).status).not.toBe("completed");
});

test("a script outlives neither its daemon nor a stop, and says which it was", async () => {
  const script = new WorkflowScript(device, "idle").write(
    `await w.step("Sleep", () => new Promise(() => setInterval(() => {}, 1000)));`,
  );
  const stoppedBy = async (stop) => {
    const running = script.start();
    const { id } = await until(
      async () => (await owner.api.runs.list.query({ workspace, kind: "step", status: ["running"] })).items[0],
    );
    expect((await owner.api.runs.list.query({ workspace })).items.map(({ kind }) => kind)).not.toContain("step");
    await stop();
    const { stderr } = await running;
    await device.cli("up");
    return [stderr, (await finished(owner, id)).status];
  };
  expect(await stoppedBy(() => owner.api.runs.cancel.mutate({ runId: script.runId }))).toEqual([
    expect.stringContaining("Error: The workflow was stopped."),
    "cancelled",
  ]);
  expect(await stoppedBy(() => device.killDaemon())).toEqual([
    expect.stringContaining("Error: The connector stopped."),
    "failed",
  ]);
});
