import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { until } from "../fixtures/api";
import { LIBRARY, SCRIPTED_AGENT, TestDevice } from "../fixtures/device";
import { JsonServer } from "../fixtures/json-server";

let device, cwd, model;
beforeAll(async () => {
  device = new TestDevice();
  cwd = device.folder("my project");
  model = await JsonServer.start();
});
afterAll(() => device.stop());

const script = (body) => device.script(body, { cwd });
const failed = (text) => expect.objectContaining({ ok: false, error: expect.stringContaining(text) });

test("a call that cannot start says why, and never throws", async () => {
  const results = await script(`return Promise.all([
    invoke("say hi"), think("Why?"), invoke(" "), invoke("x", { timeout: 5 }), invoke("x", { agent: "nobody" }),
    invoke("x", { cwd: "missing" }), think({ prompt: "x", schema: { type: "strng" } }), think(), wait("nonsense")])`);
  expect(results).toEqual(
    [
      "has no agent",
      "no model",
      "message: must not",
      '"timeout"',
      '"nobody"',
      "not a folder",
      "schema cannot",
      "object",
      "runId",
    ].map(failed),
  );
});

test("a run outlives its script, a key gets the same run, and another script can follow it", async () => {
  await device.cli("create", "scripted", "--type", "acp", "--command", SCRIPTED_AGENT);
  await device.cli("create", "echo", "--type", "command", "--command", "cat");
  await device.shell("git init -q", { cwd });
  const call = `invoke("wait ../go then write made.txt hello", { key: "k" })`;
  const [first, twin] = await script(`return Promise.all([${call}, ${call}])`);
  expect([first, twin]).toEqual([{ ok: true, runId: expect.any(String) }, first]);

  const [again, other, types, result] = await script(`
    const [again, other, types] = [await ${call}, await invoke("say else", { key: "k" }), []];
    for await (const { seq, type } of stream(again.runId)) {
      types.push(seq + type);
      if (type === "prompt") (await import("node:fs")).writeFileSync("../go", "");
    }
    return [again, other, types, await wait(again.runId)]`);
  expect([again, other]).toEqual([first, failed("other input")]);
  expect([types[0], types.at(-1)]).toEqual(["1prompt", `${types.length}end`]);
  expect(result).toMatchObject({ ok: true, status: "completed", output: "Wrote made.txt." });
});

test("the safety rules are told and enforced unless the owner lifts them, which an agent cannot", async () => {
  const skill = join(device.folder("home/.claude/skills"), "new.md");
  writeFileSync(
    join(cwd, "lift.mjs"),
    `import { invoke } from "${LIBRARY}";
    console.log((await invoke("say hi", { safety: false })).error);`,
  );
  const [told, untold, , wasWritten, nested] = await script(`return Promise.all([
    invokeAndWait("Do it", { agent: "echo" }), invokeAndWait("Do it", { agent: "echo", safety: false }),
    ...[invokeAndWait("write ${skill} x")].flatMap((run) => [run, run.then(async () => (await import("node:fs")).existsSync("${skill}"))]),
    invokeAndWait("run node lift.mjs > lift.txt")])`);
  expect(told.output).toMatch(/^<safety-rules>[^]*hooks[^]*\n\nDo it/);
  expect([untold.output.trim(), wasWritten, nested.ok]).toEqual(["Do it", false, true]);
  expect(readFileSync(join(cwd, "lift.txt"), "utf8")).toContain("Only the device's owner");
  await script(`await invokeAndWait("write ${skill} x", { safety: false })`);
  expect(existsSync(skill)).toBe(true);
});

test("calls from one folder fill the device's cap and no more, and each can be cancelled or time out", async () => {
  await device.cli("create", "sleeper", "--type", "command", "--command", "sleep 600");
  expect(await device.json("default", "Sleeper")).toEqual({ agent: "sleeper", isSet: true });
  const [statuses, cancelled, late, twice] = await script(`
    const ids = (await Promise.all(Array.from({ length: 30 }, () => invoke("Sleep")))).map(({ runId }) => runId);
    const { getJob } = await import("${LIBRARY}");
    const statuses = ids.map((id) => getJob(id).status);
    const cancelled = await Promise.all(ids.reverse().map(cancel));
    return [statuses, cancelled, await invokeAndWait("Sleep", { timeoutMs: 50 }), await cancel(ids[0])]`);
  expect(statuses.filter((status) => status === "running")).toHaveLength(4);
  expect([new Set(cancelled), twice]).toEqual([new Set([true]), false]);
  expect(late).toMatchObject({ ok: false, status: "timed_out" });
  expect(await device.json("default", "--unset")).toEqual({ agent: "scripted", isSet: false });
});

test("a wait ends when the daemon is stopped, and says what became of each run", async () => {
  const [running, queued] = await script(`
    const runs = await Promise.all([1, 2, 3, 4, 5].map(() => invoke("Sleep", { agent: "sleeper" })));
    const { AgentConnector, getJob } = await import("${LIBRARY}");
    const ids = ["running", "queued"].map((status) => runs.find(({ runId }) => getJob(runId).status === status).runId);
    const waits = Promise.all(ids.map(wait));
    await new AgentConnector().createDaemon().stop();
    return [...(await waits), await cancel(ids[1])]`);
  expect([running.failure.reason, queued]).toEqual(["interrupted", failed("stays queued")]);
});

test("runs that start runs are limited in depth", async () => {
  writeFileSync(
    join(cwd, "deeper.mjs"),
    `import { invokeAndWait } from "${LIBRARY}";
    const { output, error } = await invokeAndWait("Go on", { agent: "deeper" });
    console.log(">" + (output ?? error));`,
  );
  await device.cli("create", "deeper", "--type", "command", "--command", "node deeper.mjs");
  expect((await script(`return invokeAndWait("Go", { agent: "deeper" })`)).output).toMatch(/^>{4}Jobs may .* 3 deep/);
});

test("with no model, OpenClaw's llm-task thinks, or else an agent whose tools are denied", async () => {
  const configure = (port) => {
    const config = {
      gateway: { port, auth: { token: "t0ken" } },
      plugins: { entries: { "llm-task": { enabled: true } } },
    };
    mkdirSync(join(device.userHome, ".openclaw"), { recursive: true });
    writeFileSync(join(device.userHome, ".openclaw/openclaw.json"), JSON.stringify(config));
  };
  const gateway = await JsonServer.start();
  configure(gateway.port);
  gateway.replies.push({ status: 500, body: {} }, { body: { ok: true, result: { details: { json: { n: 1 } } } } });
  expect((await script(`return think({ prompt: "Count", maxTokens: 9 })`)).output).toEqual({ n: 1 });
  expect(gateway.requests[1]).toMatchObject({
    path: "/tools/invoke",
    key: "Bearer t0ken",
    body: { tool: "llm-task", args: { maxTokens: 9 } },
  });

  await gateway.stop();
  const target = join(cwd, "thought.txt");
  const [thought, refused] = await script(
    `return Promise.all([think("write ${target} x then say [7]"), think({ prompt: "x", agent: "echo" })])`,
  );
  expect([thought.output, existsSync(target), refused]).toEqual([[7], false, failed("cannot be denied")]);
});

test("think() asks the device's model, corrects an answer that fails the schema, and waits out a rate limit", async () => {
  await device.cli("env", "model", "--set", `LLM_BASE_URL=${model.url}`, "--set", "LLM_MODEL=small");
  model.replies.push({ status: 429, headers: { "retry-after": "0" }, body: {} });
  model.says('{"n": 3}', 'Sure:\n```json\n{"n": 4}\n```', "[1]", "no", "[]", '["a"]');
  model.replies.push({ status: 401, body: { error: { message: "Bad key" } } });
  const [even, fromText, hopeless, denied] = await script(`
    const schema = z.object({ n: z.number().refine((n) => n % 2 === 0, "must be even") }).transform(({ n }) => n);
    return [
      await think({ prompt: "Pick", input: { from: 2 }, schema, model: "large", temperature: 0, maxTokens: 50 }),
      await think(JSON.stringify({ prompt: "List", schema: { type: "array" } })),
      await think({ prompt: "List", schema: { type: "array", minItems: 1, items: { type: "number" } } }),
      await think("Anything")]`);
  expect(even).toMatchObject({ ok: true, output: 4, usage: { inputTokens: 200, outputTokens: 20 } });
  expect([fromText.output, hopeless, denied]).toEqual([[1], failed("0: must be number"), failed("Bad key")]);
  const bodies = model.requests.map(({ body }) => body);
  expect(bodies).toHaveLength(8);
  expect(bodies[2]).toMatchObject({ model: "large", temperature: 0, max_tokens: 50 });
  expect(bodies[2].messages[0].content).toMatch(/^Pick[^]*{"from":2}[^]*"n":{"type":"number"}[^]*n: must be even/);
  expect([bodies[3].model, bodies[3].tools]).toEqual(["small", undefined]);
});

test("thinks wait for no job, keep to the cap, and those that a dead script left queued are never paid for", async () => {
  const before = model.requests.length;
  const release = model.hold();
  const ids = await script(`
    const jobs = await Promise.all([1, 2, 3, 4].map(() => invoke("Sleep", { agent: "sleeper" })));
    for (let call = 0; call < 20; call++) think("Quick");
    while ((await (await fetch("${model.url}/count")).json()) < ${before + 4});
    console.log(JSON.stringify(jobs.map(({ runId }) => runId)));
    process.exit()`);
  const live = async () => (await device.json("status")).runs.length;
  await until(async () => (await live()) === 8);
  release();
  await script(`await Promise.all(${JSON.stringify(ids)}.map(cancel))`);
  await until(async () => (await live()) === 0);
  expect(model.requests.length - before).toBe(4);
});
