import { afterAll, beforeAll, expect, test } from "vitest";
import { sweepRuns } from "../../server/features/runs/sweep";
import { createOwner, finished, newThread, until } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import { addPerson, startInProcess } from "../fixtures/in-process-server";

const workspace = "acme";
let server, admin, member, device;
beforeAll(async () => {
  server = await startInProcess();
  admin = await createOwner(server.url);
  member = await addPerson(server, "Member", workspace, "member");
  device = await TestDevice.withScriptedAgent(member);
});
afterAll(async () => {
  await device.stop();
  await server.close();
});

const start = async (prompt) => (await member.api.runs.start.mutate({ workspace, agent: "scripted", prompt })).id;
const underWay = (runId) => until(async () => (await member.api.runs.get.query({ runId })).lastSeq > 0);

async function decide(runId, decision) {
  const { id: approvalId } = await until(async () => (await member.api.approvals.list.query({ workspace })).items[0]);
  await Promise.all([1, 2].map(() => member.api.approvals.decide.mutate({ approvalId, decision })));
  await finished(member, runId);
}

test("each approval is logged once, and a private run's shows nothing of the run", async () => {
  const openRun = await (await newThread(member)).post("@scripted run touch open");
  await decide(openRun, "allow");
  const privateRun = await start("run touch secret");
  await decide(privateRun, "deny");
  const query = { workspace, subject: "approval" };
  const { items } = await admin.api.audit.list.query(query);
  expect(items).toMatchObject([
    { action: "approval.denied", actorName: "Member", target: "@scripted", request: null },
    { action: "approval.allowed", request: { runId: openRun, text: "touch open" } },
  ]);
  expect(JSON.stringify([items, await admin.api.audit.export.query(query)])).not.toMatch(
    new RegExp(`secret|${privateRun}`),
  );
  await expect(member.api.audit.list.query(query)).rejects.toThrow("owner or admin");
});

test("usage sums what was reported, leaves the rest unknown, and keeps to what the reader may know", async () => {
  const summary = ({ api }) => api.usage.summary.query({ workspace, days: 7 });
  expect((await summary(admin)).total).toMatchObject({ runs: 2, tokens: null, costUsd: null });

  const runId = await start("say started then count 1000 100");
  await underWay(runId);
  await server.services.db.run.update({ where: { id: runId }, data: { inputTokens: 100, outputTokens: 20 } });
  await member.api.runs.cancel.mutate({ runId });
  await finished(member, runId);
  const total = { runs: 3, tokens: 120, runsWithoutTokens: 2, costUsd: null };
  const usage = await summary(admin);
  expect(usage).toMatchObject({
    total,
    agents: [{ name: "scripted", ...total }],
    people: [{ name: "Member", ...total }],
  });
  expect(usage.steps).toHaveLength(7);
  expect(usage.steps.reduce((sum, step) => sum + step.runs, 0)).toBe(3);
  expect(await summary(member)).toMatchObject({ total });
  expect((await summary(await addPerson(server, "Bystander", workspace, "member"))).total.runs).toBe(0);

  expect((await member.api.usage.ofRuns.query({ workspace })).total).toMatchObject(total);
  expect((await member.api.usage.ofRuns.query({ workspace, status: ["cancelled"] })).total.runs).toBe(1);
  expect((await admin.api.usage.ofRuns.query({ workspace })).total.runs).toBe(1);
});

test("usage tells a device's own jobs from the agent of the same name", async () => {
  await device.cli("run", "--agent", "scripted", "--prompt", "say Hello", "--sync");
  const names = async () => (await member.api.usage.summary.query({ workspace, days: 7 })).agents.map((a) => a.name);
  await expect.poll(async () => (await names()).sort()).toEqual(["scripted", "scripted, jobs on laptop"]);
});

test("pausing stops what runs and holds what is queued until it is resumed", async () => {
  const running = await start("count 1000 100");
  await underWay(running);
  // The device knows of this one already, and tries to claim it as soon as the folder is free.
  const behind = await start("say behind");
  await until(async () => (await member.api.runs.get.query({ runId: behind })).queueReason);
  await expect(member.api.workspaces.setPaused.mutate({ workspace, paused: true })).rejects.toThrow("owner or admin");
  await admin.api.workspaces.setPaused.mutate({ workspace, paused: true });
  const later = await start("say later");
  expect((await finished(member, running)).status).toBe("cancelled");
  await server.services.db.run.update({ where: { id: later }, data: { createdAt: new Date(0) } });
  await sweepRuns(server.services);
  for (const runId of [behind, later]) {
    expect(await member.api.runs.get.query({ runId })).toMatchObject({
      status: "queued",
      queueReason: expect.stringContaining("paused"),
    });
  }
  await admin.api.workspaces.setPaused.mutate({ workspace, paused: false });
  await sweepRuns(server.services);
  expect([(await finished(member, behind)).output, (await finished(member, later)).output]).toEqual([
    "behind",
    "later",
  ]);
});

test("becoming a viewer ends one's runs and unpairs one's devices", async () => {
  const runId = await start("count 1000 100");
  await underWay(runId);
  const { user } = await member.api.accounts.me.query();
  await admin.api.members.setRole.mutate({ workspace, userId: user.id, role: "viewer" });
  expect((await member.api.runs.get.query({ runId })).failure.reason).toBe("unpaired");
  expect((await member.api.agents.list.query({ workspace })).items).toEqual([]);
  expect((await admin.api.audit.list.query({ workspace, limit: 2 })).items).toMatchObject([
    { action: "device.unpaired", actorName: "Owner", target: "laptop" },
    { action: "member.role_changed", target: "Member", detail: "From member to viewer" },
  ]);
});
