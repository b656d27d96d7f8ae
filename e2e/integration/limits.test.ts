import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { DEVICE_NAMESPACE, PROTOCOL_VERSION } from "@muster/connector/protocol";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { allEvents, apiClient, createOwner, newThread, OWNER, until } from "../fixtures/api";
import { addPerson, startInProcess } from "../fixtures/in-process-server";
import { openSocket, PlainDevice } from "../fixtures/plain-device";
import { TestViewer } from "../fixtures/viewer";

const workspace = "acme";
let server, owner, api, thread, device;
beforeAll(async () => {
  server = await startInProcess();
  owner = await createOwner(server.url);
  ({ api } = owner);
  thread = await newThread(owner);
  device = await PlainDevice.pair(owner, "steady", ["steady"]);
});
afterAll(() => {
  device.disconnect();
  return server.close();
});

const ids = (length) => Array.from({ length }, () => randomUUID());
const closing = (socket) => (onTestFinished(() => void socket.close()), socket);
const viewerSocket = async ({ token } = owner) => closing(await openSocket(server.url, { token }));
const deviceSocket = async ({ credential }) =>
  closing(await openSocket(server.url + DEVICE_NAMESPACE, { credential, protocol: PROTOCOL_VERSION }));

/** A device of its own with one run under way, and its bare socket. */
async function busyDevice(name) {
  const paired = await PlainDevice.pair(owner, name, [name]);
  const runId = await thread.post(`@${name} go`);
  await paired.call("claim", { runId });
  paired.disconnect();
  return { paired, runId, socket: await deviceSocket(paired) };
}

/** Sends them all while the database is busy, so that none is answered before the last has arrived. */
async function burst(socket, name, input, count) {
  let replies;
  await server.services.db.$transaction(async () => {
    replies = Array.from({ length: count }, () => socket.emitWithAck(name, input));
    await replies.at(-1);
  });
  return (await Promise.all(replies)).flatMap(({ message }) => message ?? []);
}

test("a message, a prompt and a message's files are taken up to their limits, and the refusal names the limit", async () => {
  const post = (input) => api.messages.post.mutate({ threadId: thread.id, ...input });
  const start = (prompt) => api.runs.start.mutate({ workspace, agent: "steady", prompt });
  await post({ text: "語 ".repeat(50_000) });
  await start("x".repeat(100_000));
  await expect(post({ text: "x".repeat(100_001) })).rejects.toThrow("text: must be at most 100,000 characters");
  await expect(start("x".repeat(100_001))).rejects.toThrow("prompt: must be at most 100,000 characters");
  await expect(post({ fileIds: ids(11) })).rejects.toThrow(/fileIds: .*10/);
});

test("a body over 1 MB and a batch of over 100 calls are refused", async () => {
  const refusal = await thread.post("x".repeat(1_000_000)).catch((error) => error);
  expect(refusal).toMatchObject({ data: { httpStatus: 413 }, message: expect.stringContaining("1 MB") });
  const batch = (length) =>
    fetch(`${server.url}/api/trpc/${Array(length).fill("accounts.me").join()}?batch=1`, {
      headers: { authorization: `Bearer ${owner.token}` },
    });
  expect((await batch(100)).status).toBe(200);
  const refused = await batch(101);
  expect([refused.status, await refused.text()]).toEqual([400, expect.stringContaining("100 calls")]);
});

test("guesses are cut off at the setup token after 10, and at all accounts together after 50", async () => {
  const guess = () => apiClient(server.url).setup.createOwner.mutate({ ...OWNER, workspace, setupToken: "a guess" });
  for (let guesses = 0; guesses < 10; guesses++) await expect(guess()).rejects.toThrow("Wrong setup token");
  await expect(guess()).rejects.toThrow("Too many failed attempts. Try again in 10 min.");

  const fail = () => server.services.guards.signInByAddress("address", () => Promise.reject(new Error("Wrong")));
  for (let guesses = 0; guesses < 50; guesses++) await expect(fail()).rejects.toThrow("Wrong");
  await expect(fail()).rejects.toThrow("Try again in 15 min.");
});

test("a person has 1,000 sockets, also when they open at once, and a device has one", async () => {
  const member = await addPerson(server, "Member", workspace, "member");
  const refusals = [];
  const open = () => viewerSocket(member).catch(({ message }) => refusals.push(message));
  for (let round = 0; round < 7; round++) await Promise.all(Array.from({ length: 144 }, open));
  expect(refusals).toEqual(Array(8).fill("One person may have 1000 sockets open. Close some."));
  await viewerSocket(owner);

  const { paired, socket } = await busyDevice("twin");
  const [[dismissal]] = await Promise.all([once(socket, "dismissed"), deviceSocket(paired)]);
  expect(dismissal.reason).toBe("replaced");
});

test("a watch has 20 threads and 200 runs, and a socket only so many requests unanswered", async () => {
  const viewer = await viewerSocket();
  const watch = (threads, runs) =>
    viewer.emitWithAck("watch", { workspace, threadIds: ids(threads), runIds: ids(runs) });
  expect((await watch(20, 200)).ok).toBe(true);
  expect((await watch(21, 0)).message).toMatch(/threadIds: .*20/);
  expect((await watch(0, 201)).message).toMatch(/runIds: .*200/);

  const refusal = ["Too many requests are unanswered. Wait for the answers."];
  expect(await burst(viewer, "watch", { workspace, threadIds: [], runIds: [] }, 101)).toEqual(refusal);
  const { runId, socket } = await busyDevice("eager");
  expect(await burst(socket, "append", [{ runId, firstSeq: 1, lines: "{}" }], 3)).toEqual(refusal);
  expect(await burst(socket, "explainQueue", { runId, reason: "Busy" }, 1001)).toEqual(refusal);
});

test("an oversized event becomes a notice, too many or too deep are refused, and 8 MB close the socket", async () => {
  const { runId, socket } = await busyDevice("wordy");
  const append = (lines) => socket.emitWithAck("append", [{ runId, firstSeq: 1, lines }]);
  const text = (length) => JSON.stringify({ type: "text", at: 1, text: "x".repeat(length) });
  expect((await append("\n".repeat(50_001))).message).toBe("Send at most 50000 events at once.");
  expect((await append(JSON.parse(`${"[".repeat(64)}${"]".repeat(64)}`))).message).toContain("more than 64 deep");
  expect((await socket.emitWithAck("append", Array(1_000_000).fill(0))).message).toContain("100,000 values");
  await append([text(2_000_000), text(1)].join("\n"));
  expect(await allEvents(owner, runId)).toMatchObject([{ type: "notice" }, { text: "x" }]);

  append(text(8_000_000)).catch(() => undefined);
  await once(socket, "disconnect");
});

test("a viewer that does not read is dropped, holds up no other, and reads what it missed", async () => {
  const [slow, quick] = [await TestViewer.open(owner, [thread.id]), await TestViewer.open(owner, [thread.id])];
  for (const { socket } of [slow, quick]) closing(socket);
  const runId = await thread.post("@steady go");
  const { ws } = slow.socket.io.engine.transport;
  const dropped = once(slow.socket, "disconnect");
  ws.pause();
  // The limit, and room for what the system's own buffers hold.
  const batches = 16;
  for (let sent = 1; sent <= batches; sent++) {
    await device.work(runId, { type: "text", text: "x".repeat(1_900_000) });
    await until(() => quick.log(runId).length === sent);
  }
  ws.resume();
  await dropped;
  expect(slow.broadcasts.length).toBeLessThan(batches / 2);
  await until(() => slow.log(runId).length === batches);
  expect(quick.broadcasts).toHaveLength(batches);
});

test("a device's flood of approvals is taken in parts, and one of new runs lets another device go first", async () => {
  const { runId, socket } = await busyDevice("flood");
  const call = { id: "call", kind: "other", title: "Call", paths: [] };
  const lines = ids(5000).map((id) => JSON.stringify({ type: "approval", at: 1, id, call, cwd: "/", reason: "" }));
  const { value } = await socket.emitWithAck("append", [{ runId, firstSeq: 1, lines: lines.join("\n") }]);
  expect(value).toEqual([{ runId, lastSeq: 50, closed: false }]);

  const steadyRun = await thread.post("@steady go");
  const opening = { agent: "flood", type: "command", prompt: "One of many", ageMs: 0 };
  const runIds = ids(1000);
  const opened = new Set();
  const begun = Promise.withResolvers();
  server.services.bus.onAnnounce(({ runId }) => runIds.includes(runId) && begun.resolve(opened.add(runId)));
  const flood = socket.emitWithAck(
    "append",
    runIds.map((id) => ({ runId: id, firstSeq: 1, lines: "{}", opening })),
  );
  await begun.promise;
  await device.work(steadyRun, { type: "text", text: "Through" });
  expect(opened.size).toBeLessThan(500);
  expect((await flood).value).toHaveLength(1000);
});
