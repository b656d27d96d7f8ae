import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { sweep } from "../../server/housekeeping";
import { allEvents, apiClient, createOwner, finished, invite, newThread, OWNER, textOf, until } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import { startInProcess } from "../fixtures/in-process-server";
import { freePort } from "../fixtures/ports";
import { startPostgres } from "../fixtures/postgres";
import { TestServer } from "../fixtures/server";
import { startNginx, startRedis } from "../fixtures/services";
import { authAction } from "../fixtures/session";
import { TestViewer } from "../fixtures/viewer";

let postgres, redis, nginx, first, second, owner, device;

const addressOf = (server) => `http://127.0.0.1:${server.env.PORT}`;
const at = (server, account = owner) => ({
  ...account,
  url: addressOf(server),
  api: apiClient(addressOf(server), account.token),
});

async function watch(account, threadIds) {
  const viewer = await TestViewer.open(account, threadIds);
  onTestFinished(() => void viewer.socket.close());
  return viewer;
}

beforeAll(async () => {
  [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
  const [front, ...ports] = [await freePort(), await freePort(), await freePort()];
  nginx = await startNginx(front, ports);
  const env = { DATABASE_URL: postgres.url, REDIS_URL: redis.url, PUBLIC_URL: nginx.url };
  // Both at once, so that they race to migrate and to generate the secrets.
  [first, second] = await Promise.all(ports.map((port) => TestServer.start({ ...env, PORT: String(port) })));
  owner = await createOwner(nginx.url);
  await second.stop();
  device = await TestDevice.withScriptedAgent(owner);
  await second.launch();
});

afterAll(async () => {
  await device?.stop();
  await Promise.all([first?.stop(), second?.stop(), nginx?.kill(), redis?.kill()]);
  await postgres?.stop();
});

test("a device on one server works for a viewer on the other", async () => {
  const there = at(second);
  const [agent] = (await there.api.agents.list.query({ workspace: owner.workspace })).items;
  expect(agent.online).toBe(true);
  await there.api.agents.stop.mutate({ agentId: agent.id });
  await at(first).api.agents.start.mutate({ agentId: agent.id });
  const thread = await newThread(there);
  const viewer = await watch(there, [thread.id]);
  const runId = await thread.post("@scripted say hello");
  await viewer.ended(runId);
  expect(textOf(viewer.broadcasts.flatMap(({ events }) => events))).toBe("hello");
});

test("a sign-in, a revocation and a limit on guesses hold on both", async () => {
  const { cookie } = await authAction(addressOf(first), "callback/credentials", OWNER);
  const me = await apiClient(addressOf(second), undefined, { cookie }).accounts.me.query();
  expect(me.user.email).toBe(OWNER.email);

  const member = await invite(owner, "Member", "member");
  const viewer = await watch(at(second, member), []);
  const dropped = once(viewer.socket, "disconnect");
  const { user } = await member.api.accounts.me.query();
  await at(first).api.members.remove.mutate({ workspace: owner.workspace, userId: user.id });
  await dropped;

  const guess = async (server) =>
    (await authAction(addressOf(server), "callback/credentials", { email: user.email, password: "a guess" })).error;
  const errors = await Promise.all([first, second].flatMap((server) => Array.from({ length: 6 }, () => guess(server))));
  expect(errors.filter((error) => error.startsWith("Too many"))).toHaveLength(2);
});

test("a schedule fires once, and its overdue run is swept once, however many servers try", async () => {
  // A server's own sweep comes too seldom to wait for, so two more join whose sweeps can be called.
  const more = await Promise.all([1, 2].map(() => startInProcess({ ...first.env, PORT: "0" })));
  onTestFinished(() => Promise.all(more.map((server) => server.close())));
  const { db } = more[0].services;
  const { api, workspace } = owner;
  const [{ id: agentId }] = (await api.agents.list.query({ workspace })).items;
  await api.agents.stop.mutate({ agentId });
  onTestFinished(() => api.agents.start.mutate({ agentId }));
  const { id: triggerId, threadId } = await api.triggers.create.mutate({
    workspace,
    name: "Yearly",
    when: { type: "schedule", cron: "0 9 1 1 *", timeZone: "UTC" },
    target: { type: "agent", agent: "scripted", prompt: "say tick" },
  });
  const viewer = await watch(at(second), [threadId]);

  // A change has its server look at the schedules a second later, and wait for the next that is due.
  await Promise.all(
    [first, second].map((server) => at(server).api.triggers.update.mutate({ triggerId, name: server.env.PORT })),
  );
  await db.trigger.update({ where: { id: triggerId }, data: { nextAt: new Date(Date.now() + 1200) } });
  const { id: runId } = await until(() => db.run.findFirst({ where: { threadId } }));

  await db.run.update({ where: { id: runId }, data: { createdAt: new Date("2020-01-01") } });
  await Promise.all(more.map(({ services }) => sweep(services)));
  await viewer.ended(runId);
  expect(await allEvents(owner, runId)).toMatchObject([{ type: "end", status: "timed_out" }]);
  expect(await db.firing.findMany({ where: { triggerId } })).toMatchObject([{ runId }]);
  expect(await db.message.count({ where: { threadId } }), "that it started, and that it timed out").toBe(2);
});

test("a server without Redis is refused, and so is one whose Redis is not there", async () => {
  await expect(TestServer.start({ DATABASE_URL: postgres.url })).rejects.toThrow(
    /^Error: Another Muster server.*REDIS_URL\.\n$/,
  );
  const REDIS_URL = `redis://:secret@127.0.0.1:${await freePort()}`;
  await expect(TestServer.start({ DATABASE_URL: postgres.url, REDIS_URL })).rejects.toThrow(
    /^(?!.*secret)Error: Cannot use the Redis.*REDIS_URL\.\n$/,
  );
});

test("killing Redis, or either server, loses and repeats nothing", async () => {
  const thread = await newThread(owner);
  const viewer = await watch(at(second), [thread.id]);
  const gates = ["redis", "first", "second"];
  const runId = await thread.post(
    `@scripted ${gates.map((gate) => `count 300 1 then wait ${gate}`).join(" then ")} then say done`,
  );
  const open = (gate) => writeFileSync(join(device.folder("scripted"), gate), "");
  const said = () => textOf(viewer.log(runId));
  const roundsSeen = () => said().split("300 ").length - 1;

  await until(() => said() !== "");
  await redis.kill();
  // With no hints, the servers still take requests and events.
  await until(async () => textOf(await allEvents(owner, runId)).includes("300 "));
  await thread.post("Still here");
  const [{ id: agentId }] = (await owner.api.agents.list.query({ workspace: owner.workspace })).items;
  await at(first).api.agents.start.mutate({ agentId });
  await expect(at(second).api.agents.start.mutate({ agentId })).rejects.toThrow("did not answer");
  await redis.launch();
  await until(() => roundsSeen() === 1);

  open("redis");
  await first.stop("SIGKILL");
  await until(() => roundsSeen() === 2);
  await first.launch();

  open("first");
  await second.stop("SIGKILL");
  open("second");
  expect((await finished(owner, runId)).status).toBe("completed");
  await second.launch();
  await viewer.ended(runId);

  const numbers = Array.from({ length: 300 }, (_, index) => `${index + 1} `).join("");
  expect(said()).toBe([numbers, numbers, numbers, "done"].join("\n\n"));
  expect(await allEvents(owner, runId)).toEqual(
    viewer.log(runId).map((event, index) => ({ ...event, seq: index + 1 })),
  );
  await expect.poll(() => device.journal(runId, "done")).toEqual(viewer.log(runId));
});
