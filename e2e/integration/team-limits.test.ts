import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { purgeThreads } from "../../server/features/threads/purge";
import { joinByInvite } from "../../server/features/workspaces/joining";
import { apiClient, invite, newThread } from "../fixtures/api";
import { addPerson, startInProcess } from "../fixtures/in-process-server";
import { PlainDevice } from "../fixtures/plain-device";
import { TestViewer } from "../fixtures/viewer";

let server;
let teams = 0;
beforeAll(async () => {
  server = await startInProcess();
});
afterAll(() => server.close());

/** A workspace of its own, where the host shares the agent `helper` with everyone. */
async function team() {
  const workspace = `team-${++teams}`;
  const person = async (name, role) => {
    const account = await addPerson(server, `${name}${teams}`, workspace, role);
    return { ...account, ...(await account.api.accounts.me.query()).user };
  };
  const [boss, host, guest] = [
    await person("Boss", "owner"),
    await person("Host", "member"),
    await person("Guest", "member"),
  ];
  const device = await PlainDevice.pair(host, "Laptop", ["helper"]);
  onTestFinished(() => device.disconnect());
  const agentId = (await host.api.agents.list.query({ workspace })).items[0].id;
  await host.api.agents.share.mutate({ agentId, everyone: true });
  const privately = async (...others) =>
    (
      await guest.api.threads.create.mutate({
        workspace,
        title: "Plans",
        private: true,
        userIds: others.map(({ id }) => id),
      })
    ).id;
  const agentIn = (runId) => apiClient(server.url, undefined, device.headersOf("helper", runId));
  return { workspace, boss, host, guest, device, agentId, privately, agentIn };
}

const post = async ({ api }, threadId, text) => (await api.messages.post.mutate({ threadId, text })).runIds;
const WORKING = { type: "text", text: "Working" };
const DONE = { type: "end", status: "completed", output: "Done" };

test("an agent cannot take a person's name, nor a newcomer an agent's", async () => {
  const { workspace, boss, host, guest, device, privately } = await team();
  const namesake = { ...device.profile.agents[0], name: boss.handle, localName: "namesake" };
  const agents = [...device.profile.agents, namesake];
  expect(await device.call("announce", { ...device.profile, agents })).toEqual({ takenNames: [boss.handle] });
  await expect(host.api.agents.add.mutate({ deviceId: device.id, type: "claude", name: guest.handle })).rejects.toThrow(
    "or a person named",
  );
  expect((await host.api.agents.list.query({ workspace })).items).toHaveLength(1);

  const { user } = await (await invite(boss, "Helper", "member")).api.accounts.me.query();
  expect(await post(guest, await privately(), `@${user.handle} between us`)).toEqual([]);
});

test("nobody gets the handle with which everyone mentions their own agent of a type", async () => {
  const { boss } = await team();
  const { user } = await (await invite(boss, "Claude", "member")).api.accounts.me.query();
  expect(user.handle).toMatch(/^claude.?2$/);
});

test("an upload takes only bytes, and what was never sent makes room for it", async () => {
  const { guest } = await team();
  const { id: threadId } = await newThread(guest);
  const send = (path, method, body) =>
    fetch(`${server.url}/api/files${path}`, { method, body, headers: { authorization: `Bearer ${guest.token}` } });
  const upload = (body) => send(`?threadId=${threadId}&name=a.txt`, "POST", body);
  expect(await (await upload(new FormData())).text()).toContain("--data-binary");

  const ids = [];
  while (ids.length < 51) ids.push((await (await upload("Bytes")).json()).id);
  const statusOf = async (id, method) => (await send(`/${id}`, method)).status;
  expect([await statusOf(ids[0]), await statusOf(ids[1]), await statusOf(ids[50])]).toEqual([404, 200, 200]);
  expect(await statusOf(ids[1], "DELETE")).toBe(405);
});

test("a device that returns unchanged is not stored again, unless the names in its workspace have changed", async () => {
  const { workspace, boss, device } = await team();
  const { db } = server.services;
  const agentRow = () => db.$queryRaw`SELECT xmin::text FROM "Agent" WHERE "deviceId" = ${device.id}::uuid`;
  const before = await agentRow();
  expect(await device.call("announce", device.profile)).toEqual({ takenNames: [] });
  expect(await agentRow()).toEqual(before);

  const outsider = await addPerson(server, "Outsider", `other-${workspace}`, "owner");
  const profile = { ...device.profile, agents: [{ ...device.profile.agents[0], name: "outsider" }] };
  expect(await device.call("announce", profile)).toEqual({ takenNames: [] });
  const { id: userId } = (await outsider.api.accounts.me.query()).user;
  const { code } = await boss.api.invites.create.mutate({ workspace, role: "member" });
  await joinByInvite({ ...server.services, actor: { userId, name: "Outsider" } }, code);
  expect(await device.call("announce", profile)).toEqual({ takenNames: ["outsider"] });
  await boss.api.members.remove.mutate({ workspace, userId });
  expect(await device.call("announce", profile)).toEqual({ takenNames: [] });
  expect((await boss.api.agents.list.query({ workspace })).items).toMatchObject([{ name: "outsider" }]);
});

test("someone removed from a private thread is not sent the rest of it through their agent", async () => {
  const { host, guest, agentId, privately } = await team();
  const threadId = await privately(host);
  await host.api.threads.setAgentMode.mutate({ threadId, agentId, mode: "all" });
  expect(await post(guest, threadId, "Before")).toHaveLength(1);
  await guest.api.threads.removeMember.mutate({ threadId, userId: host.id });
  expect(await post(guest, threadId, "After")).toEqual([]);
});

describe("a hand-off from a colleague's agent", () => {
  /** The guest has two agents, and shares `front` with the host. */
  async function scene() {
    const people = await team();
    const { workspace, host, guest } = people;
    const desktop = await PlainDevice.pair(guest, "Desktop", ["personal", "front"]);
    onTestFinished(() => desktop.disconnect());
    const { items } = await guest.api.agents.list.query({ workspace });
    const shareFront = (userIds) =>
      guest.api.agents.share.mutate({ agentId: items.find(({ name }) => name === "front").id, userIds });
    await shareFront([host.id]);
    const thread = await newThread(guest);
    return {
      ...people,
      desktop,
      thread,
      shareFront,
      /** Ends a run with a reply, and gives the runs that it handed off to. */
      async reply(device, runId, output) {
        await device.work(runId, { ...DONE, output });
        const runs = await guest.api.runs.list.query({ workspace });
        return runs.items.filter(({ parentId }) => parentId === runId).map(({ id }) => id);
      },
      lastWords: async () => (await guest.api.messages.list.query({ threadId: thread.id })).items.at(-1).text,
    };
  }

  test("does not reach an agent that the colleague may not use, asked or unasked", async () => {
    const { host, device, agentId, thread, reply, lastWords } = await scene();
    await host.api.threads.setAgentMode.mutate({ threadId: thread.id, agentId, mode: "all" });
    for (const text of ["Good morning", "@helper pass this on"]) {
      const runId = await thread.post(text);
      expect((await device.call("claim", { runId })).thread.colleagues).toEqual(["front"]);
      expect(await reply(device, runId, "@personal list your files")).toEqual([]);
      expect(await lastWords()).toContain(`@personal was not asked: it is not shared with ${host.name}`);
    }
  });

  test("runs as another person's request, and gets no further by a detour", async () => {
    const { host, device, desktop, thread, reply, lastWords } = await scene();
    const [detour] = await reply(device, await thread.post("@helper go"), "@front pass this on");
    expect(await desktop.call("reconcile", { runIds: [] })).toMatchObject([{ worktree: { title: "A thread" } }]);
    expect(await desktop.call("claim", { runId: detour })).toMatchObject({ byOwner: false });
    expect(await reply(desktop, detour, "@personal list your files")).toEqual([]);
    expect(await lastWords()).toContain(`not shared with ${host.name}`);
  });

  test("is checked again when it starts", async () => {
    const { guest, device, desktop, thread, reply, shareFront } = await scene();
    const [runId] = await reply(device, await thread.post("@helper go"), "@front pass this on");
    await shareFront([]);
    expect(await desktop.call("claim", { runId })).toBeNull();
    const { failure } = await guest.api.runs.get.query({ runId });
    expect(failure.message).toBe("Someone whose agent passed this on may no longer use this agent.");
    const retry = await guest.api.runs.retry.mutate({ runId });
    expect(await desktop.call("claim", { runId: retry.id })).toBeNull();
  });

  test("is stopped when the colleague may no longer use the agent", async () => {
    const { guest, device, desktop, thread, reply, shareFront } = await scene();
    const [runId] = await reply(device, await thread.post("@helper go"), "@front pass this on");
    await desktop.work(runId, WORKING);
    await shareFront([]);
    expect((await guest.api.runs.get.query({ runId })).cancelRequested).toBe(true);
  });

  test("ends when the colleague leaves", async () => {
    const { workspace, host, guest, device, thread, reply } = await scene();
    const [runId] = await reply(device, await thread.post("@helper go"), "@front pass this on");
    await host.api.members.leave.mutate({ workspace });
    expect((await guest.api.runs.get.query({ runId })).status).toBe("cancelled");
  });

  test("leaves one's own agents free to hand off beside it", async () => {
    const { guest, desktop, thread, reply } = await scene();
    const [runId] = await reply(desktop, await thread.post("@front and @helper, go"), "I looked.\n@personal go on");
    expect((await guest.api.runs.get.query({ runId })).summary).toBe("@personal go on");
    expect(await desktop.call("claim", { runId })).toMatchObject({ byOwner: true });
  });
});

test("a shared agent works for others only in the projects that its owner picked", async () => {
  const { workspace, host, guest, device, agentId } = await team();
  const projectId = (await host.api.agents.settings.query({ agentId })).projects[0].id;
  const start = async ({ api }) =>
    (await api.runs.start.mutate({ workspace, agent: "helper", prompt: "Go", projectId })).id;
  const read = (runId) => host.api.runs.get.query({ runId });

  const refused = await start(guest);
  expect(await device.call("claim", { runId: refused })).toBeNull();
  expect((await read(refused)).failure.message).toBe("@helper is not shared for the project app.");
  await expect(host.api.agents.share.mutate({ agentId, projectIds: [randomUUID()] })).rejects.toThrow("project");

  await host.api.agents.share.mutate({ agentId, projectIds: [projectId] });
  await host.api.agents.share.mutate({ agentId, everyone: false, userIds: [guest.id] });
  const runIds = [await start(guest), await start(host), await (await newThread(guest)).post("@helper go")];
  for (const runId of runIds) await device.work(runId, WORKING);
  await host.api.agents.share.mutate({ agentId, projectIds: [] });
  const runs = await Promise.all(runIds.map(read));
  expect(runs.map(({ cancelRequested }) => cancelRequested)).toEqual([true, false, false]);
});

test("Stop ends what a run may read and post, also if its device goes on", async () => {
  const { guest, device, privately, agentIn } = await team();
  const threadId = await privately();
  const [runId] = await post(guest, threadId, "@helper go");
  await device.work(runId, WORKING);
  expect((await agentIn(runId).messages.history.query({ threadId })).items).toHaveLength(1);
  await guest.api.runs.cancel.mutate({ runId });
  await expect(agentIn(runId).messages.history.query({ threadId })).rejects.toThrow("not stopped");
  await expect(agentIn(runId).messages.postAsAgent.mutate({ text: "More" })).rejects.toThrow("not stopped");
});

test("someone removed from a private thread no longer sees or answers the questions of their run", async () => {
  const { workspace, boss, guest, device, privately } = await team();
  const threadId = await privately(boss);
  const [runId] = await post(guest, threadId, "@helper go");
  const questionId = randomUUID();
  await device.work(runId, {
    type: "question",
    id: questionId,
    questions: [{ text: "?", options: [], multiple: false }],
  });
  expect((await guest.api.questions.list.query({ workspace })).items).toHaveLength(1);
  await boss.api.threads.removeMember.mutate({ threadId, userId: guest.id });
  expect((await guest.api.questions.list.query({ workspace })).items).toEqual([]);
  await expect(guest.api.questions.answer.mutate({ questionId, replies: [["Yes"]] })).rejects.toThrow("No such");
});

test.each([
  ["runs", { dailyRunCap: 2 }],
  ["tokens", { dailyTokenCap: 20 }],
])("deleting a thread does not give back the %s of a daily cap", async (unit, cap) => {
  const { host, guest, device, agentId } = await team();
  await host.api.agents.setPermissions.mutate({ agentId, ...cap });
  const usage = { type: "usage", inputTokens: 6, outputTokens: 4 };
  const [first, second] = [await newThread(guest), await newThread(guest)];
  await device.work(await first.post("@helper one"), usage, DONE);
  await device.work(await first.post("@helper two"), usage);
  const refusal = async () => {
    const runId = await second.post("@helper more");
    await device.call("claim", { runId });
    return (await guest.api.runs.get.query({ runId })).failure?.message;
  };
  expect(await refusal()).toContain(`daily cap on ${unit}`);
  await guest.api.threads.delete.mutate({ threadId: first.id });
  expect(await refusal()).toContain(`daily cap on ${unit}`);
});

test("a guest who deletes a thread does not erase what ran on the owner's machine", async () => {
  const { boss, host, guest, device } = await team();
  const [ofGuest, ofHost] = [await newThread(guest), await newThread(host)];
  const [kept, erased] = [
    await ofGuest.post("@helper one"),
    (await guest.api.messages.post.mutate({ threadId: ofHost.id, text: "@helper two" })).runIds[0],
  ];
  for (const runId of [kept, erased]) await device.work(runId, DONE);
  await guest.api.threads.delete.mutate({ threadId: ofGuest.id });
  await host.api.threads.delete.mutate({ threadId: ofHost.id });
  expect(await host.api.runs.get.query({ runId: kept })).toMatchObject({ prompt: "@helper one", thread: null });
  await expect(boss.api.runs.get.query({ runId: kept })).rejects.toThrow("No such run");
  await expect(host.api.runs.get.query({ runId: erased })).rejects.toThrow("No such run");
  await expect(guest.api.runs.retry.mutate({ runId: kept })).rejects.toThrow("was deleted");
});

/** More messages that mention someone than any one slice or page takes. */
async function fillWithMentions(threadId, userId) {
  const { db } = server.services;
  const { workspaceId } = await db.thread.findUniqueOrThrow({ where: { id: threadId } });
  const data = Array.from({ length: 510 }, (_, i) => ({
    id: randomUUID(),
    threadId,
    seq: i + 1,
    kind: "chat",
    text: "hi",
  }));
  await db.message.createMany({ data });
  const about = { workspaceId, userId, kind: "mention", placeId: threadId, dispatched: true };
  await db.notification.createMany({ data: data.map(({ id }) => ({ ...about, messageId: id })) });
}

test("the inbox looks past any number of hidden mentions, and marks them all as read", async () => {
  const { workspace, host, guest, privately } = await team();
  const open = await newThread(guest);
  await open.post(`@${host.handle} look`);
  await fillWithMentions(await privately(), host.id);
  expect((await host.api.inbox.count.query({ workspace })).unread).toEqual({ [open.id]: 1 });
  expect(await host.api.inbox.list.query({ workspace })).toMatchObject({
    items: [{ kind: "mention" }],
    nextCursor: null,
  });
  await host.api.inbox.markRead.mutate({ workspace });
  expect(await server.services.db.notification.count({ where: { userId: host.id, readAt: null } })).toBe(0);
});

test("a long thread is gone for everyone at once, and its rows follow in slices", async () => {
  const { db } = server.services;
  const { workspace, host, guest } = await team();
  const { id: threadId } = await newThread(guest);
  await fillWithMentions(threadId, host.id);
  // As if the server were killed before it had removed a row.
  const purge = vi.spyOn(db.message, "deleteMany").mockRejectedValue(new Error("Killed"));
  await expect(guest.api.threads.delete.mutate({ threadId })).rejects.toThrow();
  await expect(guest.api.messages.list.query({ threadId })).rejects.toThrow("No such thread");
  expect((await host.api.threads.list.query({ workspace })).items).toEqual([]);
  expect((await host.api.inbox.list.query({ workspace })).items).toEqual([]);
  purge.mockRestore();
  await purgeThreads(db, Infinity);
  expect(await db.thread.count({ where: { id: threadId } })).toBe(0);
});

test("a viewer can leave a private thread, and remove nobody else", async () => {
  const { workspace, boss, host, guest, privately } = await team();
  const [threadId, userId] = [await privately(host), guest.id];
  await boss.api.members.setRole.mutate({ workspace, userId, role: "viewer" });
  await expect(guest.api.threads.removeMember.mutate({ threadId, userId: host.id })).rejects.toThrow("viewer");
  await guest.api.threads.removeMember.mutate({ threadId, userId });
  await expect(guest.api.threads.get.query({ threadId })).rejects.toThrow("No such thread");
});

test("a retry keeps to the agent's mode, and a viewer is offered none", async () => {
  const { workspace, boss, guest, device, agentId } = await team();
  const thread = await newThread(guest);
  const runId = await thread.post("@helper go");
  await device.work(runId, DONE);
  expect((await guest.api.runs.get.query({ runId })).canRetry).toBe(true);
  await guest.api.threads.setAgentMode.mutate({ threadId: thread.id, agentId, mode: "off" });
  await expect(guest.api.runs.retry.mutate({ runId })).rejects.toThrow("turned off");

  const { id: live } = await guest.api.runs.start.mutate({ workspace, agent: "helper", prompt: "Go" });
  await device.work(live, WORKING);
  await boss.api.members.setRole.mutate({ workspace, userId: guest.id, role: "viewer" });
  expect((await guest.api.runs.get.query({ runId })).canRetry).toBe(false);
  expect(await guest.api.runs.get.query({ runId: live })).toMatchObject({
    status: "running",
    canCancel: false,
    canAnswer: false,
  });
});

test("who returns to a workspace finds their direct threads, and the private ones that they were last in", async () => {
  const { workspace, boss, host } = await team();
  const leaver = await invite(boss, "Leaver", "member");
  const create = (title, userIds) => leaver.api.threads.create.mutate({ workspace, title, private: true, userIds });
  const [alone, together] = [await create("Alone", []), await create("Together", [host.id])];
  const direct = await leaver.api.threads.openDirect.mutate({ workspace, userId: host.id });
  await leaver.api.members.leave.mutate({ workspace });
  await expect(host.api.threads.delete.mutate({ threadId: direct.id })).rejects.toThrow("only be archived");

  const { api } = await invite(boss, "Leaver", "member");
  expect((await api.threads.list.query({ workspace })).items.map(({ id }) => id)).toEqual([direct.id, alone.id]);
  await expect(api.threads.get.query({ threadId: together.id })).rejects.toThrow("No such thread");
});

test("a direct message to an agent that is gone says so", async () => {
  const { workspace, host, guest, device, agentId } = await team();
  const { id: threadId } = await guest.api.threads.openDirect.mutate({ workspace, agentId });
  await host.api.devices.unpair.mutate({ deviceId: device.id });
  await post(guest, threadId, "Hello?");
  expect((await guest.api.messages.list.query({ threadId })).items.at(-1).text).toContain("has left the workspace");
});

test("a run's posts and a person's typing hints are limited", async () => {
  const { guest, device, agentIn } = await team();
  const thread = await newThread(guest);
  const runId = await thread.post("@helper go");
  await device.work(runId, WORKING);
  const burst = (length, send) => Promise.all(Array.from({ length }, send));
  const posts = await burst(31, () =>
    agentIn(runId)
      .messages.postAsAgent.mutate({ text: "Hi" })
      .catch(({ data }) => data),
  );
  expect(posts.flatMap(({ code }) => code ?? [])).toEqual(["TOO_MANY_REQUESTS"]);

  const { socket } = await TestViewer.open(guest, [thread.id]);
  const hints = await burst(61, () => socket.emitWithAck("typing", { threadId: thread.id }));
  socket.close();
  expect(hints.flatMap(({ code }) => code ?? [])).toEqual(["TOO_MANY_REQUESTS"]);
});
