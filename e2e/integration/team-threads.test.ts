import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { allEvents, createOwner, finished, newThread, until } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import { addPerson, startInProcess } from "../fixtures/in-process-server";
import { TestViewer } from "../fixtures/viewer";

const workspace = "acme";
const ids = {};
let server, owner, member, admin, device, cwd;
beforeAll(async () => {
  server = await startInProcess();
  owner = await createOwner(server.url);
  member = await addPerson(server, "Member", workspace, "member");
  admin = await addPerson(server, "Admin", workspace, "admin");
  device = await TestDevice.withScriptedAgent(owner);
  cwd = device.folder("scripted");
  for (const [name, command] of [
    ["ping", "echo @pong your turn"],
    ["pong", "echo @ping your turn"],
    ["echo", "cat"],
  ]) {
    await device.cli("create", name, "--type", "command", "--command", command);
    await device.cli("connect", name);
  }
  for (const { id, name } of (await owner.api.agents.list.query({ workspace })).items) ids[name] = id;
  for (const name of ["ping", "pong", "echo"]) {
    await owner.api.policy.setForAgent.mutate({ agentId: ids[name], policy: { others: "auto" } });
  }
  for (const account of [owner, member, admin]) account.id = (await account.api.accounts.me.query()).user.id;
});
afterAll(async () => {
  await device.stop();
  await server.close();
});

const post = async (account, threadId, text, more) =>
  (await account.api.messages.post.mutate({ threadId, text, ...more })).runIds;
const ask = async (account, ...args) => finished(account, (await post(account, ...args))[0]);
const messages = async (threadId, account = owner) => (await account.api.messages.list.query({ threadId })).items;
const runsIn = async (threadId) => (await owner.api.runs.list.query({ workspace, threadId })).items.toReversed();
const settled = (threadId) => until(async () => !(await owner.api.threads.get.query({ threadId })).working);
const share = (name, sharing) => owner.api.agents.share.mutate({ agentId: ids[name], ...sharing });
const permit = (name, permissions) => owner.api.agents.setPermissions.mutate({ agentId: ids[name], ...permissions });
const files = (account, path, init) =>
  fetch(`${server.url}/api/files${path}`, {
    ...init,
    headers: { authorization: `Bearer ${account.token}`, ...init?.headers },
  });

test("a shared agent answers those it is shared with, within its cap, and the right is checked again at the start", async () => {
  const { id } = await newThread(owner);
  await share("scripted", { userIds: [member.id] });
  await permit("scripted", { dailyRunCap: 1 });
  expect(await post(admin, id, "@scripted say no")).toEqual([]);
  expect((await ask(member, id, "@scripted say yes")).output).toBe("yes");
  expect((await ask(member, id, "@scripted say again")).failure.message).toContain("daily cap");
  expect((await ask(owner, id, "@scripted say mine")).output).toBe("mine");
  await permit("scripted", { dailyRunCap: null });

  await post(owner, id, "@scripted wait unshared");
  const [queued] = await post(member, id, "@scripted say late");
  await share("scripted", { userIds: [] });
  writeFileSync(join(cwd, "unshared"), "");
  expect((await finished(member, queued)).failure.reason).toBe("policy");
});

test("an agent that cannot be made to ask works only for those whose preset is auto", async () => {
  const [{ id: deviceId }] = (await owner.api.devices.list.query({ workspace })).items;
  ids.amp = (await owner.api.agents.add.mutate({ deviceId, type: "amp" })).id;
  await share("amp", { everyone: true });
  const { id } = await newThread(owner);
  await owner.api.policy.setForAgent.mutate({ agentId: ids.amp, policy: { owner: "auto" } });
  expect((await ask(member, id, "@amp-owner hello")).failure.reason).toBe("policy");
  expect((await ask(owner, id, "@amp-owner hello")).failure.reason).toBe("agent_missing");
});

test("agents that mention each other in a ring stop at the budget and say so, for the person who began", async () => {
  const { id } = await newThread(owner);
  await post(owner, id, "@ping begin");
  await settled(id);
  expect((await runsIn(id)).map(({ agent, requester }) => `${agent.name} ${requester.name}`)).toEqual(
    Array(4).fill(["ping Owner", "pong Owner"]).flat(),
  );
  expect((await messages(id)).at(-1).text).toContain("@ping was not asked: the chain has used its budget of 8 turns");

  await share("ping", { everyone: true });
  await ask(member, id, "@ping begin");
  expect((await messages(id)).at(-1).text).toContain("@pong is not shared with Member");
  await permit("ping", { mayMention: false });
  await ask(owner, id, "@ping begin");
  expect((await messages(id)).at(-1).text).toContain("ping may not mention other agents");
});

test("one Stop ends a whole chain", async () => {
  await device.cli("edit", "pong", "--command", "echo @scripted hang");
  const { id } = await newThread(owner);
  const [first] = await post(owner, id, "@pong begin");
  await until(async () => (await runsIn(id))[1]?.status === "running");
  await owner.api.runs.cancel.mutate({ runId: first });
  await settled(id);
  expect((await runsIn(id)).map(({ status, parentId }) => [status, parentId])).toEqual([
    ["completed", null],
    ["cancelled", first],
  ]);
});

test("response modes, replies and interrupting decide who answers; an edit starts nothing", async () => {
  const { id: threadId } = await owner.api.threads.create.mutate({
    workspace,
    title: "With an agent",
    agentId: ids.scripted,
  });
  const setMode = (mode) => owner.api.threads.setAgentMode.mutate({ threadId, agentId: ids.scripted, mode });
  const [stuck] = await post(owner, threadId, "hang");
  await until(async () => (await owner.api.runs.get.query({ runId: stuck })).status === "running");
  expect((await ask(owner, threadId, "say instead", { interrupt: true })).output).toBe("instead");
  expect((await finished(owner, stuck)).status).toBe("cancelled");
  expect(await post(member, threadId, "say not mine to use")).toEqual([]);
  expect(await post(owner, threadId, "@ping only you")).toHaveLength(1);
  await settled(threadId);

  await setMode("mention");
  const reply = (await messages(threadId)).find(({ text }) => text === "instead");
  expect((await ask(owner, threadId, "say replied", { replyToId: reply.id })).output).toBe("replied");
  const before = (await runsIn(threadId)).length;
  const { id: messageId } = await owner.api.messages.post.mutate({ threadId, text: "a thought" });
  await owner.api.messages.edit.mutate({ messageId, text: "@scripted say edited" });
  await expect(member.api.messages.delete.mutate({ messageId })).rejects.toThrow("No such message");
  await owner.api.messages.delete.mutate({ messageId });
  expect((await messages(threadId)).at(-1)).toMatchObject({ text: "", deletedAt: expect.any(String) });
  await setMode("off");
  await post(owner, threadId, "@scripted say off");
  expect((await messages(threadId)).at(-1).text).toBe("@scripted is turned off in this thread.");
  expect(await runsIn(threadId)).toHaveLength(before);
});

test("an agent answers every direct message from its own conversation, until that is cleared", async () => {
  const open = () => owner.api.threads.openDirect.mutate({ workspace, agentId: ids.scripted });
  const [{ id: threadId }, again] = await Promise.all([open(), open()]);
  expect(again.id).toBe(threadId);
  await ask(owner, threadId, "say one");
  const { output } = await ask(owner, threadId, "prompt then turns");
  expect([output.includes("<transcript>"), output.endsWith("Turns: 2")]).toEqual([false, true]);
  await owner.api.threads.clearConversation.mutate({ threadId, agentId: ids.scripted });
  const fresh = (await ask(owner, threadId, "prompt then turns")).output;
  expect([fresh.includes("say one"), fresh.endsWith("Turns: 1")]).toEqual([false, true]);
});

test("a direct message reaches the other person's inbox, and nobody else", async () => {
  const { id: threadId } = await member.api.threads.openDirect.mutate({ workspace, userId: admin.id });
  await post(member, threadId, "lunch?");
  expect(JSON.stringify(await admin.api.inbox.list.query({ workspace }))).toContain("Member wrote to you");
  expect((await admin.api.threads.get.query({ threadId })).title).toBe("Member");
  await expect(messages(threadId, owner)).rejects.toThrow("No such thread");
});

test("a slash command passes through as it is, from the agent's owner alone", async () => {
  const { id } = await newThread(owner);
  await share("echo", { everyone: true });
  await permit("echo", { mayMention: false });
  expect((await ask(owner, id, "@echo /review the diff")).output).toBe("/review the diff");
  expect((await ask(owner, id, "@echo /usr/bin is full")).output).toContain("<request");
  expect((await ask(member, id, "@echo /config")).output).toContain("<request");
});

test("a private thread is hidden from an admin, from agents elsewhere, and from someone removed in mid-stream", async () => {
  const { id: threadId } = await owner.api.threads.create.mutate({
    workspace,
    title: "Private",
    private: true,
    userIds: [member.id],
  });
  const [insider, outsider] = [await TestViewer.open(member, [threadId]), await TestViewer.open(admin, [threadId])];
  await post(owner, threadId, "the codename is larchwood");
  const [runId] = await post(owner, threadId, "@scripted say before then wait removed then say after");
  await until(() => insider.log(runId).some(({ text }) => text === "before"));
  await owner.api.threads.removeMember.mutate({ threadId, userId: member.id });
  writeFileSync(join(cwd, "removed"), "");
  await finished(owner, runId);

  const elsewhere = await newThread(owner);
  expect((await elsewhere.ask(`@scripted tool read_history {"threadId":"${threadId}"}`)).output).toContain(
    "No such thread",
  );
  expect((await elsewhere.ask('@scripted tool search {"query":"codename"}')).output).not.toContain("larchwood");
  expect((await ask(owner, threadId, '@scripted tool search {"query":"codename"}')).output).toContain("larchwood");
  for (const account of [member, admin]) {
    await expect(account.api.runs.get.query({ runId })).rejects.toThrow("No such run");
    expect((await account.api.threads.list.query({ workspace })).items.map(({ id }) => id)).not.toContain(threadId);
  }
  expect(JSON.stringify(insider.broadcasts)).not.toContain('"text":"after"');
  expect(insider.log(runId).at(-1).text).toBe("before");
  expect(JSON.stringify([outsider.changes, outsider.broadcasts])).not.toContain(threadId);
  for (const viewer of [insider, outsider]) viewer.socket.close();
});

test("files reach the agent, come back from it, and are served inert", async () => {
  const thread = await newThread(owner);
  const upload = (name, body, init) =>
    files(owner, `?threadId=${thread.id}&name=${encodeURIComponent(name)}`, { method: "POST", body, ...init });
  const bytes = randomBytes(700_000);
  const { id } = await (await upload("../päge 1.html", bytes, { headers: { "content-type": "text/html" } })).json();
  expect((await files(member, `/${id}`)).status).toBe(404);
  const run = await ask(owner, thread.id, "@scripted say got it", { fileIds: [id] });
  const [path] = JSON.parse(/came with the request: (.*)/.exec((await allEvents(owner, run.id))[0].text)[1]);
  expect(readFileSync(path).equals(bytes)).toBe(true);
  const download = await files(member, `/${id}`);
  expect([download.headers.get("content-type"), download.headers.get("content-disposition")]).toEqual([
    "application/octet-stream",
    expect.stringMatching(/^attachment/),
  ]);
  expect(Buffer.from(await download.arrayBuffer()).equals(bytes)).toBe(true);

  const tooLarge = Buffer.alloc(25 * 2 ** 20 + 1);
  for (const init of [{}, { body: new Blob([tooLarge]).stream(), duplex: "half" }]) {
    expect((await (await upload("big", tooLarge, init)).json()).error.message).toBe("A file may be at most 25 MB.");
  }

  writeFileSync(join(cwd, "report.txt"), "all green");
  await thread.ask('@scripted tool post {"text":"Halfway"} then tool attach {"path":"report.txt"}');
  const [news, attached] = (await messages(thread.id)).slice(-3);
  expect([news.text, news.agent.name, await (await files(member, `/${attached.files[0].id}`)).text()]).toEqual([
    "Halfway",
    "scripted",
    "all green",
  ]);
  expect((await thread.ask('@scripted tool attach {"path":"../connector/credentials.json"}')).output).toContain(
    "Only files within",
  );

  await permit("scripted", { mayPost: false, mayAttach: false, mayReadHistory: false });
  await thread.post("said in between");
  const { output } = await thread.ask(
    '@scripted tool post {"text":"x"} then tool attach {"path":"report.txt"} then history then prompt',
  );
  expect(output.match(/does not let it (post|attach|read)/g)).toHaveLength(3);
  expect(output).not.toContain("said in between");
});

test("unread marks, archiving and deleting; a deleted thread's run is stopped on the device", async () => {
  const thread = await newThread(owner);
  const threadId = thread.id;
  const runId = await thread.post("@scripted hang");
  await member.api.threads.markRead.mutate({ threadId, seq: 99 });
  await post(admin, threadId, "news");
  expect(await member.api.threads.get.query({ threadId })).toMatchObject({ readSeq: 1, lastSeq: 2, canManage: false });
  await member.api.threads.update.mutate({ threadId, title: "Renamed", archived: true });
  await expect(thread.post("more")).rejects.toThrow("archived");
  expect((await member.api.threads.list.query({ workspace, archived: true })).items).toMatchObject([
    { title: "Renamed" },
  ]);

  await until(async () => (await owner.api.runs.get.query({ runId })).status === "running");
  await expect(member.api.threads.delete.mutate({ threadId })).rejects.toThrow("Only the thread's creator");
  await admin.api.threads.delete.mutate({ threadId });
  await expect(owner.api.runs.get.query({ runId })).rejects.toThrow("No such run");
  await expect.poll(async () => (await device.json("status")).runs).toEqual([]);
});
