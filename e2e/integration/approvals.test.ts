import { existsSync } from "node:fs";
import { join } from "node:path";
import { ANSWER_TIMEOUT_MS, rulingsIn } from "@muster/connector/protocol";
import { afterAll, beforeAll, expect, test } from "vitest";
import { daemonClient } from "../../connector/daemon/local/client";
import { Home } from "../../connector/state/home";
import { expireAsks } from "../../server/features/asks/service";
import { allEvents, createOwner, finished, newThread, until } from "../fixtures/api";
import { SCRIPTED_AGENT, TestDevice } from "../fixtures/device";
import { addPerson, startInProcess } from "../fixtures/in-process-server";
import { TestTerminal } from "../fixtures/terminal";

const workspace = "acme";
let server, owner, member, admin, device, cwd, agentId, memberId;
beforeAll(async () => {
  server = await startInProcess();
  owner = await createOwner(server.url);
  [member, admin] = [
    await addPerson(server, "Member", workspace, "member"),
    await addPerson(server, "Admin", workspace, "admin"),
  ];
  memberId = (await member.api.accounts.me.query()).user.id;
  device = await TestDevice.withScriptedAgent(owner);
  cwd = device.folder("scripted");
  agentId = (await owner.api.agents.list.query({ workspace })).items[0].id;
  await owner.api.agents.share.mutate({ agentId, everyone: true });
});
afterAll(async () => {
  await device.stop();
  await server.close();
});

const pending = async ({ api }) => (await api.approvals.list.query({ workspace })).items;
const next = (person = owner) => until(async () => (await pending(person))[0]);
const decide = async (decision, more, person = owner) =>
  person.api.approvals.decide.mutate({ approvalId: (await next(person)).id, decision, ...more });
const waiting = async ({ api }) => (await api.inbox.count.query({ workspace })).waiting;
const audited = async (subject) => (await owner.api.audit.list.query({ workspace, subject })).items;
const exists = (file) => existsSync(join(cwd, file));

test("the like is allowed in a thread or a project, across restarts, until it is revoked", async () => {
  const thread = await newThread(owner, "Notes");
  const runId = await thread.post("@scripted write a/1 x then write a/2 x then write b/1 x");
  expect((await next()).event).toMatchObject({ cwd, offer: { covers: expect.stringContaining("directly in “a”") } });
  await decide("allow", { remember: "thread" });
  await decide("allow", { remember: "project" });
  await finished(owner, runId);
  const { items: grants } = await owner.api.policy.grants.query({ agentId });
  expect(grants).toMatchObject([{ threadTitle: "Notes" }, { threadId: null, project: "scripted", requester: null }]);
  expect(rulingsIn(await allEvents(owner, runId))).toMatchObject([
    { reason: expect.stringContaining(grants[0].id.slice(0, 8)) },
  ]);
  expect((await audited("approval"))[0].detail).toBe("Remembered for the project");

  // The approval that is open outlives the server, and the grants outlive the daemon.
  await device.cli("down");
  await device.cli("up");
  const elsewhere = await (await newThread(owner)).post("@scripted write b/2 x then write a/3 x");
  const { id } = await next();
  await server.close();
  server = await startInProcess({ PORT: new URL(server.url).port, MUSTER_DATA_DIR: server.services.config.dataDir });
  expect(await next()).toMatchObject({ id, event: { call: { title: "Write a/3" } } });
  await decide("deny", { note: "Use b instead" });
  expect((await finished(owner, elsewhere)).output).toContain("Note from Owner: Use b instead");
  expect(["a/2", "b/2", "a/3"].map(exists)).toEqual([true, true, false]);

  await owner.api.policy.revokeGrant.mutate({ agentId, grantId: grants[1].id });
  expect(await device.json("grants", "list")).toMatchObject([{ id: grants[0].id }]);
  await device.cli("down");
  await device.cli("grants", "revoke", grants[0].id.slice(0, 8).toUpperCase());
  await device.cli("up");
  await expect.poll(async () => (await owner.api.policy.grants.query({ agentId })).items).toEqual([]);
  const revocations = async () => (await audited("approval")).filter(({ action }) => action === "approval.revoked");
  await expect.poll(revocations).toMatchObject([
    { actorName: "Device laptop", target: "@scripted", detail: `Grant ${grants[0].id.slice(0, 8)}` },
    { actorName: "Owner", target: "@scripted", detail: `Grant ${grants[1].id.slice(0, 8)}` },
  ]);
});

test("a named approver sees and decides the approval, nothing else, and only while they hold their role", async () => {
  const { id: threadId } = await owner.api.threads.create.mutate({ workspace, title: "Classified", private: true });
  const text = "@scripted think classified then write one x then write two x";
  const [runId] = (await owner.api.messages.post.mutate({ threadId, text })).runIds;
  await next();
  expect(await pending(member)).toEqual([]);
  await owner.api.approvals.setApprovers.mutate({ agentId, userIds: [memberId] });
  expect(await waiting(member)).toBe(1);
  expect(JSON.stringify(await pending(member))).not.toMatch(/classified/i);
  await expect(member.api.runs.get.query({ runId })).rejects.toThrow("No such run");
  await expect(decide("allow", { remember: "thread" }, member)).rejects.toThrow("Only the agent's owner");
  await decide("allow", {}, member);
  expect((await audited("approval"))[0]).toMatchObject({ action: "approval.allowed", actorName: "Member" });

  const { id: approvalId } = await next(member);
  for (const role of ["viewer", "member"]) {
    await owner.api.members.setRole.mutate({ workspace, userId: memberId, role });
    expect([await pending(member), await waiting(member)]).toEqual([[], 0]);
    await expect(member.api.approvals.decide.mutate({ approvalId, decision: "allow" })).rejects.toThrow("No such");
  }

  // Here only the server's clock has run on, as when the laptop sleeps.
  await server.services.db.ask.update({
    where: { id: approvalId },
    data: { createdAt: new Date(Date.now() - ANSWER_TIMEOUT_MS) },
  });
  await expect(owner.api.approvals.decide.mutate({ approvalId, decision: "allow" })).rejects.toThrow("no longer open");
  await expireAsks(server.services);
  await finished(owner, runId);
  expect((await allEvents(owner, runId)).filter(({ type }) => type === "answer")).toMatchObject([
    { decision: "allow", by: "Member" },
    { decision: "deny", note: "Nobody answered within 24 hours." },
  ]);
  expect(["one", "two"].map(exists)).toEqual([true, false]);
  expect((await audited("approval")).slice(0, 2)).toMatchObject([
    { detail: "Nobody answered in time" },
    { actorName: "Member" },
  ]);
});

test("the agent's and the workspace's rules reach the device, and a draft is rehearsed on what the asker may see", async () => {
  await owner.api.policy.setForAgent.mutate({ agentId, policy: { owner: "auto", others: "edits" } });
  const policy = { others: "read-only", rules: [{ action: "deny", on: "write", pattern: " two " }] };
  const seenBy = ({ api }) => api.policy.rehearseForWorkspace.mutate({ workspace, policy });
  expect(await seenBy(owner)).toMatchObject({
    runs: 3,
    changed: 1,
    offline: [],
    now: { allow: 7, deny: 0 },
    draft: { allow: 6, deny: 1 },
    changes: [{ call: "Write two", from: "allow", to: "deny" }],
  });
  expect(await seenBy(admin)).toMatchObject({ runs: 2, changed: 0, changes: [] });
  expect((await owner.api.policy.rehearseForAgent.mutate({ agentId, policy: {} })).draft.ask).toBe(7);

  await admin.api.policy.setForWorkspace.mutate({ workspace, policy });
  expect(await member.api.policy.ofAgent.query({ agentId })).toMatchObject({
    owner: { preset: "auto", level: "agent" },
    others: { preset: "read-only", level: "workspace" },
    enforcement: { unasked: expect.any(String) },
  });
  expect((await audited("workspace"))[0].detail).toBe("others' requests: read-only, added “deny write two”");
  await (await newThread(owner)).ask("@scripted write two x then write three x");
  await (await newThread(member)).ask("@scripted write four x");
  expect(["two", "three", "four"].map(exists)).toEqual([false, true, false]);
});

const job = (prompt, ...flags) => [
  ...[
    "run",
    "--client",
    "acp",
    "--command",
    SCRIPTED_AGENT,
    "--cwd",
    cwd,
    "--policy",
    "ask",
    "--sync",
    "--prompt",
    prompt,
  ],
  ...flags,
];

test("a job is answered in its terminal or its workspace, whichever is first", async () => {
  const steps = ["write t/1 x", "write t/2 x", "run touch 'no\u202E\u001B]0;x\u0007'", "run touch web"];
  const terminal = new TestTerminal(device, job(steps.join(" then ")));
  await terminal.shows("Always in scripted covers changes to files directly in “t”");
  await terminal.shows("Allow?");
  const { id, runId } = await next();
  const fromRun = { runId, id, answer: { decision: "allow" }, token: "any" };
  await expect(daemonClient(new Home(device.connectorHome))("answerApproval", fromRun)).rejects.toThrow(
    "cannot approve",
  );
  terminal.type(" A ");
  await terminal.shows("touch 'no<U+202E><U+001B>]0;x<U+0007>'");
  await terminal.shows("Allow?");
  terminal.type("n not that");
  await terminal.shows("│ touch web");
  await until(async () => (await next()).event.call.command === "touch web");
  await decide("allow");
  await terminal.shows("Allowed by Owner");
  await terminal.shows("not that");
  expect(await terminal.exitCode()).toBe(0);
  expect(terminal.raw).not.toContain("\u001B]");
  expect(["t/1", "t/2", "web"].map(exists)).toEqual([true, true, true]);
  await finished(owner, runId);
  expect((await audited("approval")).slice(0, 3)).toMatchObject([
    { action: "approval.allowed", actorName: "Owner" },
    { action: "approval.denied", detail: "Answered on the device" },
    { action: "approval.allowed", detail: "Answered on the device. Remembered for the project" },
  ]);
});

test("input that ends decides nothing, a run gets no prompt, and another terminal can take over", async () => {
  const first = new TestTerminal(device, job("run touch later", "--local"));
  await first.shows("Allow?");
  first.type("\u0004");
  await first.shows("The input has ended");
  const follow = ["jobs", "logs", "-f", (await device.json("jobs", "list"))[0].id];
  const inRun = new TestTerminal(device, follow, { MUSTER_RUN: "any" });
  await inRun.shows("Waiting for approval");
  const second = new TestTerminal(device, follow);
  await second.shows("Allow?");
  second.type("y");
  await Promise.all([first, inRun, second].map((terminal) => terminal.exitCode()));
  expect(inRun.raw).not.toContain("Allow?");
  expect(exists("later")).toBe(true);
});

test("with no terminal and no workspace a call is denied, whatever is piped in", async () => {
  const { stderr } = await device.attempt(job("run touch piped", "--local"), { input: "y\n" });
  expect(stderr).toContain("Nobody can be asked.");
  expect(exists("piped")).toBe(false);
});

test("a rehearsal names the devices that were offline, and a device rehearses its own rules with no daemon", async () => {
  await device.stop();
  const { changes } = await device.json("policy", "rehearse", "deny", "command", "touch piped");
  expect(changes).toMatchObject([{ call: "touch piped", from: "ask", to: "deny" }]);
  expect(await device.json("policy", "show")).toEqual({ rules: [] });
  const rehearse = () => admin.api.policy.rehearseForWorkspace.mutate({ workspace, policy: {} });
  expect(await rehearse()).toMatchObject({ runs: 0, offline: ["laptop"] });
});
