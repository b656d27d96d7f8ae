import { randomUUID } from "node:crypto";
import { UNANSWERED } from "@muster/connector/protocol";
import { afterAll, beforeAll, expect, test } from "vitest";
import { allEvents, newThread, until } from "../fixtures/api";
import { answerAboutChanges, diffEvent, gitId } from "../fixtures/changes";
import { addPerson, startInProcess } from "../fixtures/in-process-server";
import { PlainDevice } from "../fixtures/plain-device";

const workspace = "acme";
const END = { type: "end", status: "completed", output: "Done" };
const comments = [{ path: "a.txt", line: 1, quote: "A line", text: "Ask @second why" }];

let server, owner, member, laptop;
beforeAll(async () => {
  server = await startInProcess();
  owner = await addPerson(server, "Owner", workspace, "owner");
  member = await addPerson(server, "Member", workspace, "member");
  laptop = await PlainDevice.pair(owner, "Laptop", ["first", "second", "own"]);
  answerAboutChanges(laptop);
  for (const { id: agentId, name } of (await owner.api.agents.list.query({ workspace })).items) {
    await owner.api.agents.share.mutate({ agentId, everyone: name !== "own" });
  }
});
afterAll(() => server.close());

async function changing(thread, diff = diffEvent("A line"), agent = "first") {
  const runId = await thread.post(`@${agent} go`);
  await laptop.work(runId, diff, END);
  return runId;
}
const assigned = async (runId) => (await laptop.call("reconcile", { runIds: [runId] })).find(({ id }) => id === runId);
const texts = async ({ id }) => (await owner.api.messages.list.query({ threadId: id })).items.map(({ text }) => text);

test("a thread is read without any patch, and the log still has the whole diff", async () => {
  const thread = await newThread(owner);
  const diff = diffEvent("A needle\0", "odd\0\ud800.txt");
  const runId = await changing(thread, diff);
  const { api } = owner;
  const opened = [
    await api.messages.list.query({ threadId: thread.id }),
    await api.runs.events.query({ runId, patches: false }),
    await api.changes.get.query({ runId }),
  ];
  expect(JSON.stringify(opened)).not.toContain("needle");
  expect(opened[0].items[1].run.change).toEqual({ fileCount: 1, additions: 1, deletions: 0 });
  expect((await allEvents(owner, runId))[0]).toMatchObject(diff);
  expect((await api.changes.diff.query({ runId })).files).toEqual(diff.files);
});

test("a thread gets a worktree with its first guest, unless the owner chose otherwise, and a private title stays private", async () => {
  const thread = await newThread(owner, "Fix it");
  expect((await assigned(await thread.post("@first mine"))).worktree).toBeUndefined();
  const byMember = async (threadId) =>
    (await member.api.messages.post.mutate({ threadId, text: "@first go" })).runIds[0];
  expect((await assigned(await byMember(thread.id))).worktree).toEqual({ title: "Fix it" });
  expect((await assigned(await thread.post("@first mine again"))).worktree).toEqual({ title: "Fix it" });

  const queued = await byMember(thread.id);
  for (const worktree of [false, null]) {
    await member.api.threads.update.mutate({ threadId: thread.id, worktree });
    expect((await assigned(queued)).worktree).toEqual({ title: "Fix it" });
  }
  await owner.api.threads.update.mutate({ threadId: thread.id, worktree: false });
  expect((await assigned(await byMember(thread.id))).worktree).toBeUndefined();
  expect(await texts(thread)).toContain("Owner turned this thread’s worktree off.");

  const closed = await member.api.threads.create.mutate({ workspace, title: "Layoffs", private: true });
  expect((await assigned(await byMember(closed.id))).worktree).toEqual({ title: "Private thread" });
});

test("comments go once, to the same agent alone, and leave with their message", async () => {
  const thread = await newThread(owner);
  const runId = await changing(thread);
  const followUp = { id: randomUUID(), runId, comments };
  const sent = await member.api.changes.followUp.mutate(followUp);
  expect(await member.api.changes.followUp.mutate(followUp)).toEqual(sent);
  const { items } = await owner.api.runs.list.query({ workspace, threadId: thread.id });
  expect(items.map(({ agent }) => agent.name)).toEqual(["first", "first"]);
  expect((await laptop.call("claim", sent)).prompt).toContain(
    "`a.txt`, line 1:\n\n```txt\nA line\n```\n\nAsk @second why",
  );
  expect((await owner.api.changes.reviews.query({ runId })).items).toMatchObject([
    { user: { name: "Member" }, comments },
  ]);
  await member.api.messages.delete.mutate({ messageId: followUp.id });
  expect((await owner.api.changes.reviews.query({ runId })).items).toEqual([]);

  const unshared = { runId: await changing(thread, undefined, "own") };
  await expect(member.api.changes.followUp.mutate({ ...unshared, comments })).rejects.toThrow("not shared with Member");
  await expect(member.api.changes.check.mutate(unshared)).rejects.toThrow("not shared with Member");
});

test("a check runs where its run did, says nothing in the thread, and counts only for its own tree", async () => {
  const thread = await newThread(owner);
  const runId = await changing(thread);
  await owner.api.threads.update.mutate({ threadId: thread.id, worktree: true });
  const before = await texts(thread);
  const result = { type: "check", command: "make test", exitCode: 0, output: "@second ok" };

  const { id } = await member.api.changes.check.mutate({ runId });
  expect(await assigned(id)).toMatchObject({ kind: "check", agent: "first", threadId: thread.id });
  expect((await assigned(id)).worktree).toBeUndefined();
  await laptop.work(id, { ...result, tree: gitId(2) }, { ...END, output: "@second go on" });
  await expect(member.api.runs.retry.mutate({ runId: id })).rejects.toThrow("from the review");

  const lines = [{ ...result, tree: gitId(1) }, END].map((event) => JSON.stringify({ ...event, at: 0 })).join("\n");
  const opening = { kind: "check", parentId: runId, agent: "first", type: "check", prompt: "make test", ageMs: 0 };
  await laptop.call("append", [{ runId: randomUUID(), firstSeq: 1, lines, opening }]);

  expect(await texts(thread)).toEqual(before);
  expect((await owner.api.runs.list.query({ workspace, threadId: thread.id, kind: "reply" })).items).toHaveLength(1);
  expect((await member.api.runs.evidence.query({ runId })).checks).toMatchObject([
    { onThisTree: true, result: { tree: gitId(1), output: "@second ok" } },
    { onThisTree: false, requester: { name: "Member" } },
  ]);
});

test("evidence names the chain, and who decided each call", async () => {
  const thread = await newThread(member);
  const first = await thread.post("@first go");
  await laptop.work(first, { ...END, output: "@second take over" });
  const [{ id: runId }] = (await member.api.runs.list.query({ workspace, threadId: thread.id })).items;
  const call = (id) => ({ id, kind: "execute", title: id, command: id, paths: [] });
  const [asked, expired, left] = [randomUUID(), randomUUID(), randomUUID()];
  const rulings = [{ callId: "ls", action: "allow", preset: "ask", reason: "It only reads." }];
  await laptop.work(
    runId,
    { type: "prompt", text: "The whole prompt", cwd: "/app", preset: "ask" },
    { type: "tool_call", call: call("ls") },
    { type: "tool_result", callId: "ls", ok: true, output: "", rulings },
    { type: "approval", id: asked, call: call("make"), cwd: "/app", reason: "" },
    { type: "answer", id: asked, decision: "deny", by: "Owner", note: "Not now" },
    { type: "approval", id: expired, call: call("rm"), cwd: "/app", reason: "" },
    { type: "answer", id: expired, decision: "deny" },
    { type: "approval", id: left, call: call("mv"), cwd: "/app", reason: "" },
    { type: "answer", id: left, ...UNANSWERED },
    { type: "usage", costUsd: 0.5 },
    END,
  );
  expect(await member.api.runs.evidence.query({ runId })).toMatchObject({
    requester: { name: "Member" },
    device: { name: "Laptop", owner: { name: "Owner" } },
    chain: [{ runId: first, agent: "first" }],
    prompt: { request: "@second take over", sent: [{ text: "The whole prompt", preset: "ask" }] },
    decisions: [
      { call: { command: "ls" }, decision: "allow", by: { type: "policy", preset: "ask" } },
      { call: { command: "make" }, decision: "deny", by: { type: "person", name: "Owner" }, note: "Not now" },
      { call: { command: "rm" }, decision: "deny", by: { type: "expiry" } },
      { call: { command: "mv" }, decision: "none", by: null },
    ],
    diff: null,
    checks: [],
    commit: null,
    cost: { usd: 0.5 },
  });
});

test("the owner's actions are audited, credited to the runs that they took, and refused clearly", async () => {
  const thread = await newThread(owner);
  const [taken, undone] = [await changing(thread), await changing(thread, diffEvent("Gone", "b.txt", 2))];
  const { changes, runs, audit } = owner.api;
  const commit = { runId: taken, tree: gitId(1), head: gitId(8), message: "Add a line" };
  await changes.commit.mutate(commit);
  const { url } = await changes.openPullRequest.mutate({ runId: undone, head: gitId(9), title: "A line" });
  expect(await runs.evidence.query({ runId: taken })).toMatchObject({
    commit: gitId(9),
    actions: [
      { kind: "commit", user: { name: "Owner" } },
      { kind: "compare", url },
    ],
  });
  expect((await runs.evidence.query({ runId: undone })).commit).toBeNull();

  laptop.replies.set("revertRun", () => ({ ok: false, code: "conflict", message: "a.txt has changed since." }));
  const conflict = { message: "a.txt has changed since.", data: { code: "CONFLICT" } };
  await expect(changes.revert.mutate({ runId: taken })).rejects.toMatchObject(conflict);
  laptop.disconnect();
  await until(async () => !(await runs.get.query({ runId: taken })).device.online);
  await expect(changes.commit.mutate(commit)).rejects.toThrow("Laptop is offline");

  expect((await changes.get.query({ runId: taken })).actions).toHaveLength(2);
  expect((await audit.list.query({ workspace, subject: "change" })).items.map(({ action }) => action)).toEqual([
    "change.revert_requested",
    "change.pull_request_requested",
    "change.commit_requested",
  ]);
});
