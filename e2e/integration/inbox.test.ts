import { createHmac, randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { asPerson } from "../../server/features/inbox/access";
import { deliverDue } from "../../server/features/inbox/delivery";
import { markThreadSeen } from "../../server/features/inbox/notify";
import { post } from "../../server/features/inbox/outbound";
import { pushStatus, subscribe } from "../../server/features/inbox/push";
import { applyEffects } from "../../server/features/runs/ingest/effects";
import { createOwner, finished, newThread, until } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import { addPerson, startInProcess } from "../fixtures/in-process-server";
import { Receiver } from "../fixtures/receiver";
import { TestViewer } from "../fixtures/viewer";

const workspace = "acme";
const ENV = { MUSTER_ALLOW_INTERNAL_URLS: "true", LOG_LEVEL: "error" };
let server, db, owner, member, device;
beforeAll(async () => {
  server = await startInProcess(ENV);
  db = server.services.db;
  owner = await createOwner(server.url);
  member = await addPerson(server, "Member", workspace, "member");
  await addPerson(server, "Outsider", "elsewhere", "owner");
  device = await TestDevice.withScriptedAgent(owner);
});
afterAll(async () => {
  await device.stop();
  await server.close();
});

const inbox = async (who) => (await who.api.inbox.list.query({ workspace })).items;
const count = (who) => who.api.inbox.count.query({ workspace });
const dispatched = () => until(async () => (await db.notification.count({ where: { dispatched: false } })) === 0);
const bodies = (receiver) => receiver.requests.map(({ body }) => JSON.parse(body));

/** Lets time pass until nothing is left to deliver. Hurrying an attempt that is under way would repeat it. */
async function drain(where = { attempts: 0 }) {
  await dispatched();
  await until(async () => {
    await db.delivery.updateMany({ where, data: { dueAt: new Date(0) } });
    await deliverDue(server.services);
    return (await db.delivery.count()) === 0;
  });
}

test("a mention reaches those who may read it, until it is read or deleted", async () => {
  const viewer = await TestViewer.open(member);
  const thread = await newThread(owner, "Plans");
  await thread.post("@owner @outsider `@member`");
  await thread.post("Over to\n@Member");
  await until(() => viewer.changes.some(({ topic }) => topic === "inbox"));
  viewer.socket.close();
  expect(await db.notification.count()).toBe(1);
  const path = `/w/acme/threads/${thread.id}?message=2`;
  expect(await inbox(member)).toMatchObject([{ title: "Owner mentioned you", excerpt: "Over to @Member", path }]);

  const [{ id }] = await inbox(member);
  await owner.api.inbox.markRead.mutate({ workspace, id });
  expect(await count(member)).toEqual({ waiting: 0, unread: { [thread.id]: 1 } });
  const { userId } = await db.notification.findFirst();
  expect([await markThreadSeen(db, userId, thread.id), await markThreadSeen(db, userId, thread.id)]).toEqual([
    true,
    false,
  ]);
  expect((await count(member)).unread).toEqual({});
  await db.message.updateMany({ where: { threadId: thread.id }, data: { deletedAt: new Date() } });
  expect(await inbox(member)).toEqual([]);
});

test("a run tells its requester of its end, once, and not if it was stopped", async () => {
  const thread = await newThread(owner);
  await thread.ask("@scripted chunks Done, @|owner and @|member");
  await thread.ask("@scripted fail 429");
  const runId = await thread.post("@scripted count 1000 100");
  await owner.api.runs.cancel.mutate({ runId });
  await finished(owner, runId);
  expect(await inbox(owner)).toMatchObject([
    { title: "scripted failed", excerpt: expect.stringContaining("limit") },
    { title: "scripted finished", excerpt: "Done, @owner and @member" },
  ]);
  expect(await inbox(member)).toMatchObject([{ title: "scripted mentioned you" }]);
});

test("a private thread notifies only its members, and only while they are", async () => {
  const thread = await newThread(owner, "Salaries");
  const { creatorId: userId } = await db.thread.findUnique({ where: { id: thread.id } });
  await db.thread.update({ where: { id: thread.id }, data: { kind: "private", members: { create: { userId } } } });
  const { id: runId } = await thread.ask("@member @scripted say hi");
  expect(await db.notification.findMany({ where: { placeId: thread.id } })).toMatchObject([{ userId, kind: "run" }]);
  expect((await inbox(owner))[0].threadTitle).toBe("Salaries");

  // The agent's owner still sees the run.
  await db.threadMember.deleteMany({ where: { threadId: thread.id } });
  expect((await inbox(owner))[0]).toMatchObject({ threadTitle: null, path: `/w/acme/runs/${runId}` });

  const open = await newThread(owner);
  await open.post("@member soon private");
  expect((await count(member)).unread).toHaveProperty(open.id);
  await db.thread.update({ where: { id: open.id }, data: { kind: "private" } });
  expect((await count(member)).unread).not.toHaveProperty(open.id);
  expect((await inbox(member)).map(({ excerpt }) => excerpt)).not.toContain("@member soon private");
});

test("an approval waits for the agent's owner, and a question for the requester", async () => {
  const runId = await (await newThread(owner)).post("@scripted write a b");
  await until(async () => (await count(owner)).waiting === 1);
  const { id: requesterId } = await db.user.findUnique({ where: { handle: "member" } });
  await db.run.update({ where: { id: runId }, data: { requesterId } });
  const questions = [{ text: "Which?", options: [], multiple: false }];
  const events = [{ type: "question", at: 1, id: randomUUID(), questions }];
  await db.$transaction((tx) => applyEffects(tx, { runId, firstSeq: 1, events }));
  for (const who of [owner, member]) {
    await who.api.inbox.markRead.mutate({ workspace });
    expect(await count(who)).toEqual({ waiting: 1, unread: {} });
  }
  const [approval] = (await owner.api.approvals.list.query({ workspace })).items;
  await owner.api.approvals.decide.mutate({ approvalId: approval.id, decision: "deny" });
  await until(async () => (await count(owner)).waiting + (await count(member)).waiting === 0);
});

test("a push is encrypted for its browser, skips what was read, and ends with its subscription", async () => {
  await dispatched();
  const receiver = await Receiver.start();
  const subscription = { endpoint: receiver.url, keys: receiver.keys };
  await expect(member.api.push.subscribe.mutate(subscription)).rejects.toThrow("Sign in with a browser");
  const user = await db.user.findUnique({ where: { handle: "member" } });
  const session = await db.session.create({ data: { userId: user.id, expiresAt: new Date(Date.now() + 1e6) } });
  const ctx = { ...server.services, actor: { ...asPerson(user), credentialId: session.id } };
  await subscribe(ctx, subscription);

  const thread = await newThread(owner, "Plans");
  await thread.post("@member seen already");
  await member.api.inbox.markRead.mutate({ workspace });
  await thread.post("@member 你好");
  await drain();
  await until(() => receiver.requests.length > 0);
  expect(receiver.pushes).toMatchObject([{ title: "Owner mentioned you in “Plans”", body: "@member 你好" }]);
  expect(receiver.requests[0].headers.authorization).toContain(`k=${(await pushStatus(ctx)).publicKey}`);

  receiver.statuses.push(410);
  await thread.post("@member again");
  await drain();
  await until(async () => !(await pushStatus(ctx)).subscribed);
});

test("the webhook is an admin's, signed, inert in Slack, and silent on what is private", async () => {
  const receiver = await Receiver.start();
  await expect(member.api.webhooks.set.mutate({ workspace, url: receiver.url })).rejects.toThrow("owner or admin");
  await expect(owner.api.webhooks.set.mutate({ workspace, url: "ftp://x" })).rejects.toThrow("must be an address");
  const { secret } = await owner.api.webhooks.set.mutate({ workspace, url: ` ${receiver.url}\n` });

  const hidden = await newThread(owner);
  const members = { create: (await db.user.findMany()).map(({ id }) => ({ userId: id })) };
  await db.thread.update({ where: { id: hidden.id }, data: { kind: "private", members } });
  await hidden.ask("@member @scripted say secret");
  await finished(owner, (await owner.api.runs.start.mutate({ workspace, agent: "scripted", prompt: "say secret" })).id);
  const thread = await newThread(owner, "<!here>");
  await thread.post("@member <@U1> & [a](b)");
  await until(() => receiver.requests.length > 0);
  await drain();

  const url = `${server.url}/w/acme/threads/${thread.id}?message=1`;
  const text = `Owner mentioned Member in “&lt;!here&gt;”\n@\u200Bmember &lt;@\u200BU1&gt; &amp; [a]\u200B(b)\n${url}`;
  expect(bodies(receiver)).toMatchObject([{ text, mrkdwn: false, muster: { event: "mention", url } }]);
  const [{ headers, body }] = receiver.requests;
  const signature = createHmac("sha256", secret).update(`${headers["x-muster-timestamp"]}.${body}`).digest("hex");
  expect(headers["x-muster-signature"]).toBe(`sha256=${signature}`);

  receiver.statuses.push(307);
  await owner.api.webhooks.test.mutate({ workspace });
  expect(await owner.api.webhooks.get.query({ workspace })).toEqual({
    host: new URL(receiver.url).host,
    lastTriedAt: expect.any(String),
    lastError: expect.stringContaining("Redirects are not followed"),
  });
  expect(receiver.requests.map(({ path }) => path)).toEqual(["/in", "/in"]);
});

test("without the setting, nothing is sent to an internal address", async () => {
  const receiver = await Receiver.start();
  const config = { ...server.services.config, allowInternalUrls: false };
  for (const url of [receiver.url, receiver.url.replace("127.0.0.1", "localhost")]) {
    expect((await post(config, { url, headers: {}, body: "" })).error).toContain("MUSTER_ALLOW_INTERNAL_URLS");
  }
  expect(receiver.requests).toEqual([]);
});

test("a delivery outlives a restart, and is given up after six attempts", async () => {
  const receiver = await Receiver.start();
  receiver.statuses.push(...Array(10).fill(503));
  await owner.api.webhooks.set.mutate({ workspace, url: receiver.url });
  await (await newThread(owner)).post("@member hello");
  await until(() => receiver.requests.length === 1);
  await server.close();
  server = await startInProcess({ ...ENV, MUSTER_DATA_DIR: server.services.config.dataDir });
  db = server.services.db;
  await drain({});
  await until(() => receiver.requests.length >= 6);
  expect(bodies(receiver)).toEqual(Array(6).fill(bodies(receiver)[0]));
});
