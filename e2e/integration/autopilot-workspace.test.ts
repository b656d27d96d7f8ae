import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { sendDigests } from "../../server/features/autopilots/digest";
import { addPerson, startInProcess } from "../fixtures/in-process-server";
import { PlainAutopilot } from "../fixtures/plain-autopilot";
import { PlainDevice } from "../fixtures/plain-device";
import { startPostgres } from "../fixtures/postgres";

const HOUR_MS = 3600_000;
let postgres, server;
beforeAll(async () => {
  // On the embedded database, two transactions never overlap.
  postgres = await startPostgres();
  server = await startInProcess({ DATABASE_URL: postgres.url });
});
afterAll(async () => {
  await server?.close();
  await postgres?.stop();
});

async function stage(workspace) {
  const owner = await addPerson(server, workspace, workspace, "owner");
  const device = await PlainDevice.pair(owner, "laptop", []);
  onTestFinished(() => device.disconnect());
  const { api } = owner;
  return {
    api,
    device,
    workspace,
    pilot: new PlainAutopilot(device, "shop"),
    listed: async () => (await api.autopilots.list.query({ workspace })).items,
    inbox: async () => (await api.inbox.list.query({ workspace })).items,
  };
}

const commit = { hash: "a".repeat(40), branch: "dev", subject: "Fix the cart" };

test("rounds that arrive late and out of order count once each, in the list, the trend and one digest", async () => {
  const { api, pilot, listed, inbox } = await stage("rounds");
  await pilot.round({ number: 3, tokens: 500 });
  const pushed = await pilot.round(
    { status: "pushed", passRate: 100, tokens: 3000, costUsd: 0.5, commit },
    2 * HOUR_MS,
  );
  const held = await pilot.round({ status: "held", passRate: 100, tokens: 2000, costUsd: 0.4 }, 3 * HOUR_MS);
  await pilot.round({ number: 2, status: "failed", message: "NUL \0", passRate: 99.99, tokens: 1000 }, HOUR_MS);
  expect(await listed()).toEqual([]);
  await pilot.announce({ timeZone: "Asia/Tokyo" });
  const [{ id: autopilotId, latestRounds, nextDigestAt }] = await listed();

  expect(latestRounds.map(({ outcome }) => outcome)).toEqual(["interrupted", "failed", "pushed"]);
  const first = await api.autopilots.rounds.query({ autopilotId, limit: 2 });
  expect(await api.autopilots.rounds.query({ autopilotId, cursor: first.nextCursor })).toMatchObject({
    items: [{ runId: pushed, commit }],
    nextCursor: null,
  });
  expect(await api.autopilots.round.query({ runId: held })).toMatchObject({ outcome: "held", isLatest: false });
  const { total, steps } = await api.autopilots.trend.query({ autopilotId });
  expect(total).toMatchObject({ runs: 2, tokens: 4000, costUsd: 0.5, runsWithoutCost: 1 });
  expect(steps.flatMap(({ passRate }) => passRate ?? [])).toEqual([100, 99.99]);
  expect(nextDigestAt).toMatch(/T23:00:00/);
  expect(await inbox()).toEqual([]);

  const morning = async () => {
    await server.services.db.autopilot.update({ where: { id: autopilotId }, data: { digestAt: new Date(0) } });
    await Promise.all([1, 2, 3].map(() => sendDigests(server.services)));
  };
  await morning();
  await morning();
  await pilot.round({ number: 4, status: "no_changes" }, 0.5 * HOUR_MS);
  await sendDigests(server.services);

  const text =
    "3 rounds: 1 pushed, 1 failed, 1 interrupted. Latest pass rate: 99.9%. Tokens: 4.5K. Cost: at least $0.50.";
  const path = `/w/rounds/automations/autopilots/${autopilotId}`;
  expect(await inbox()).toMatchObject([{ event: "digest", excerpt: text, path }]);
  expect((await api.autopilots.digests.query({ autopilotId })).items).toMatchObject([
    { sentAt: null, text: "1 round: 1 changed nothing.", commits: [] },
    { text, commits: [{ runId: pushed, subject: commit.subject }] },
  ]);
});

test("the owner hears of each pause once, and of none that they made", async () => {
  const { device, pilot, listed, inbox } = await stage("pauses");
  const pauseFor = (cause, reason) => pilot.announce({ state: "paused", pause: { id: randomUUID(), cause, reason } });
  await pauseFor("person", "Its owner paused it.");
  await pauseFor("push_refused", "The branch is protected.\0");
  device.disconnect();
  await device.connect();
  await pilot.announce();
  await pauseFor("held", "A test was deleted.");

  expect(await inbox()).toMatchObject([
    { title: "Autopilot shop holds a round for you", excerpt: "A test was deleted." },
    { title: "Autopilot shop has paused", excerpt: expect.stringContaining("The branch is protected.") },
  ]);
  await device.call("announce", { ...device.profile, autopilots: [] });
  expect(await listed()).toEqual([]);
  await pilot.announce();
  expect(await inbox()).toHaveLength(2);

  const lapsedPause = { id: randomUUID(), cause: "quota", reason: "No quota is left." };
  await pilot.announce({ state: "waiting", pause: undefined, lapsedPause });
  await pilot.announce();
  expect(await inbox()).toMatchObject([{ excerpt: expect.stringMatching(/since resumed.*No quota is left/s) }, {}, {}]);
});

test("a hold is settled only by name, and what reaches the device is audited", async () => {
  const { api, workspace, pilot, listed } = await stage("control");
  const pauseId = randomUUID();
  await pilot.announce({ state: "paused", pause: { id: pauseId, cause: "held", reason: "A test was deleted." } });
  const [{ id: autopilotId }] = await listed();
  const resume = (held) => api.autopilots.resume.mutate({ autopilotId, held });

  await expect(resume()).rejects.toThrow("accept or drop it");
  await expect(resume({ pauseId: randomUUID(), decision: "drop" })).rejects.toThrow("That hold is over");
  await expect(api.autopilots.setTask.mutate({ autopilotId, task: " \r\n" })).rejects.toThrow("must not be empty");
  Object.assign(pilot.status, { state: "waiting", pause: undefined });
  await resume({ pauseId, decision: "drop" });
  expect(await api.autopilots.get.query({ autopilotId })).toMatchObject({ state: "waiting", pause: null });
  await api.workspaces.setPaused.mutate({ workspace, paused: true });
  await expect(api.autopilots.run.mutate({ autopilotId })).rejects.toThrow("paused all agents");
  await api.autopilots.pause.mutate({ autopilotId });

  const { items } = await api.audit.list.query({ workspace, subject: "autopilot" });
  expect(items.map(({ action }) => action)).toEqual(["autopilot.paused", "autopilot.round_dropped"]);
  expect(JSON.stringify(items)).not.toContain("shop");
});
