import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { finished, newThread, until } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import { addPerson, startInProcess } from "../fixtures/in-process-server";
import { PlainDevice } from "../fixtures/plain-device";

// The scripts run on a machine that has no agent, and must never start a daemon.
const elsewhere = new TestDevice();
let server, owner, member, device, project;
beforeAll(async () => {
  server = await startInProcess();
  owner = await addPerson(server, "Owner", "acme", "owner");
  member = await addPerson(server, "Member", "acme", "member");
  device = await TestDevice.withScriptedAgent(owner);
  project = device.folder("app");
  await device.cli("create", "where", "--type", "command", "--command", "sh -c pwd");
  await Promise.all([device.cli("connect", "where"), device.cli("projects", "add", project)]);
  // A plain command cannot ask. As a fallback it has the preset of the agent that was asked.
  await device.cli("policy", "set", "--owner", "auto");
});
afterAll(async () => {
  await device.stop();
  await server.close();
});

const as = ({ url, token }, body) => elsewhere.script(body, { env: { MUSTER_URL: url, MUSTER_TOKEN: token } });
const failed = (text) => expect.objectContaining({ ok: false, error: expect.stringContaining(text) });
const messagesIn = async ({ id }) => (await owner.api.messages.list.query({ threadId: id })).items;

test("with a token, calls run on a workspace's agents, with every option", async () => {
  const thread = await newThread(owner);
  await owner.api.messages.post.mutate({ threadId: thread.id, text: "Earlier talk" });
  const results = await as(
    owner,
    `const hanging = await invoke("say a then wait never", { key: "k" });
    const seen = [];
    for await (const { type } of stream(hanging.runId)) seen.push(type === "text" ? await cancel(hanging.runId) : type);
    return Promise.all([
      seen, hanging, invoke("say a then wait never", { key: "k" }), invoke("say a then wait never", { key: "k", timeoutMs: 9 }),
      invokeAndWait("prompt", { thread: "${thread.id}" }), invokeAndWait("fail 429", { fallback: ["where"], cwd: "App" }),
      invokeAndWait("wait never", { timeoutMs: 50 }), invoke("x", { cwd: "/etc" }),
      think({ prompt: "read package.json then say [1]", schema: z.array(z.number()) }), wait("${randomUUID()}")])`,
  );
  const [seen, hanging, again, conflict, inThread, handedOver, late, noProject, thought, unknown] = results;
  expect(seen.slice(0, 2).concat(seen.at(-1))).toEqual(["prompt", true, "end"]);
  expect([again, conflict, noProject, unknown]).toEqual([
    hanging,
    ...["other input", "projects: app", "run"].map(failed),
  ]);
  expect(inThread.output).toMatch(/^<safety-rules>[^]*<\/safety-rules>\n\nprompt$/);
  expect((await messagesIn(thread)).map(({ text }) => text)).toContain(inThread.output);
  expect([handedOver.output.trim(), late.status, thought.output]).toEqual([project, "timed_out", [1]]);
  expect(await finished(owner, thought.runId)).toMatchObject({ kind: "think" });
  expect(await elsewhere.json("status")).toMatchObject({ running: false });

  expect(await as(member, `return [await invoke("say hi"), await think({ prompt: "x", agent: "scripted" })]`)).toEqual(
    ["no agent here", "not shared"].map(failed),
  );
});

test("on a paired device, a call is shown in a thread that its owner may post in", async () => {
  const thread = await newThread(owner);
  const [shown, refused] = await device.script(`return Promise.all([
    invokeAndWait("say Now @where is next", { thread: "${thread.id}" }), invoke("say no", { thread: "${randomUUID()}" })])`);
  expect(refused).toEqual(failed("no thread"));
  await until(async () => (await messagesIn(thread)).some(({ text }) => text === "Now @where is next"));
  const { items } = await owner.api.runs.list.query({ workspace: "acme", threadId: thread.id });
  expect(
    items.map(({ id }) => id),
    "a mention in the answer starts nothing",
  ).toEqual([shown.runId]);
  const probe = `return invoke("say no", { thread: "${randomUUID()}" })`;
  expect(await device.script(probe, { env: { MUSTER_RUN: "its token" } })).toEqual(failed("an agent starts"));

  const agents = await owner.api.agents.list.query({ workspace: "acme" });
  const { id: agentId } = agents.items.find(({ name }) => name === "scripted");
  await owner.api.threads.setAgentMode.mutate({ threadId: thread.id, agentId, mode: "off" });
  expect(await device.script(`return invoke("say no", { thread: "${thread.id}" })`)).toEqual(failed("turned off"));
});

test("a device's job in a thread reads nothing, and passes for neither a person nor another's agent", async () => {
  const open = await newThread(owner);
  const closed = await owner.api.threads.create.mutate({ workspace: "acme", title: "Closed", private: true });
  const parentId = await open.post("@scripted say Mine");
  await finished(owner, parentId);
  const plain = await PlainDevice.pair(member, "Desktop", ["own"]);
  const mayShowIn = ({ id }) => plain.call("mayShowIn", { threadId: id });
  expect(await Promise.all([open, closed, { id: randomUUID() }].map(mayShowIn))).toEqual([true, false, false]);

  for (const [agent, { id: threadId }] of [
    ["own", open],
    ["scripted", open],
    ["own", closed],
  ]) {
    const runId = randomUUID();
    const opening = { agent, type: "command", prompt: "Hello", threadId, parentId, ageMs: 0 };
    const append = (firstSeq, event) =>
      plain.call("append", [{ runId, firstSeq, opening, lines: JSON.stringify({ ...event, at: 0 }) }]);
    await append(1, { type: "text", text: "Theirs" });
    const search = `${server.url}/api/trpc/search.asAgent?input={"query":"Mine"}`;
    expect((await fetch(search, { headers: plain.headersOf(agent, runId) })).status).toBe(401);
    await append(2, { type: "end", status: "completed", output: "Theirs" });
  }
  plain.disconnect();
  expect((await messagesIn(open)).slice(2)).toMatchObject([
    { user: null, agent: { name: "own" } },
    { user: null, agent: { name: "scripted (member)" } },
  ]);
  expect(await messagesIn(closed)).toEqual([]);
  expect((await owner.api.runs.tree.query({ runId: parentId })).items).toEqual([]);
});

test("a result names the files that its run changed, from a workspace and on the device", async () => {
  await device.shell("git init --quiet", { cwd: project });
  const writing = (file, cwd) =>
    `return (await invokeAndWait("write ${file} Hello", { agent: "scripted", cwd: "${cwd}" })).changedFiles`;
  expect(await as(owner, writing("a.txt", "app"))).toEqual(["a.txt"]);
  expect(await device.script(writing("b.txt", project))).toEqual(["b.txt"]);
});
