import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { DEVICE_CALLS, DEVICE_NAMESPACE, PROTOCOL_VERSION, RunEvent } from "@muster/connector/protocol";
import * as fc from "fast-check";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { VIEWER_CALLS } from "../../server/realtime/viewers";
import { allEvents, createOwner, newThread } from "../fixtures/api";
import { anyJson, awkwardText, FUZZ_SEED as seed, shapedLike } from "../fixtures/arbitrary";
import { startInProcess } from "../fixtures/in-process-server";
import { openSocket, PlainDevice } from "../fixtures/plain-device";

let server, owner, thread, device, errors;
beforeAll(async () => {
  server = await startInProcess();
  errors = vi.spyOn(server.services.log, "error").mockImplementation(() => undefined);
  owner = await createOwner(server.url);
  thread = await newThread(owner);
  device = await PlainDevice.pair(owner, "steady", ["steady"]);
});
afterEach(() => expect(errors.mock.calls.splice(0)).toEqual([]));
afterAll(() => {
  device.disconnect();
  return server.close();
});

const text = (words) => JSON.stringify({ type: "text", at: 1, text: words });
const END = JSON.stringify({ type: "end", at: 1, status: "completed", output: "" });

async function claimedRun(by = device) {
  const runId = await thread.post(`@${by.profile.agents[0].name} go`);
  await by.call("claim", { runId });
  return runId;
}

/** Sends a journal as a connector does, from wherever the last receipt says. */
async function deliver(runId, lines) {
  for (let receipt = { lastSeq: 0 }; !receipt.closed;) {
    const { lastSeq } = receipt;
    [receipt] = await device.call("append", [{ runId, firstSeq: lastSeq + 1, lines: lines.slice(lastSeq).join("\n") }]);
    expect(receipt?.lastSeq, String(errors.mock.calls[0]?.[0].err)).toBeGreaterThan(lastSeq);
  }
}

test("no line, be it garbage or an event with the worst values it may have, holds up its journal", async () => {
  const event = shapedLike(RunEvent, { ids: [randomUUID(), randomUUID()] });
  const line = fc.oneof(
    { weight: 8, arbitrary: event.filter(({ type }) => type !== "end").map((value) => JSON.stringify(value)) },
    anyJson.map((value) => JSON.stringify(value)),
    awkwardText.map((garbage) => garbage.replaceAll("\n", "")),
  );
  const end = event.filter(({ type }) => type === "end").map((value) => JSON.stringify(value));
  const property = fc.asyncProperty(fc.array(line, { minLength: 30, maxLength: 60 }), end, async (lines, last) => {
    const runId = await claimedRun();
    await deliver(runId, [...lines, text("still here"), last]);
    const stored = await allEvents(owner, runId);
    expect(stored.slice(lines.length)).toMatchObject([{ text: "still here" }, { type: "end" }]);
    await owner.api.runs.get.query({ runId });
  });
  await fc.assert(property, { seed, numRuns: 12, endOnFailure: true });
  await owner.api.messages.list.query({ threadId: thread.id });
});

test("costs that would overflow the day's sum hold up no end", async () => {
  const usage = JSON.stringify({ type: "usage", at: 1, costUsd: Number.MAX_VALUE });
  for (const runId of [await claimedRun(), await claimedRun()]) await deliver(runId, [usage, END]);
});

test("a slice whose numbers are out of range fails none that shares its commit", async () => {
  const [runId, other] = [await claimedRun(), await claimedRun()];
  const receipts = await device.call("append", [
    { runId: other, firstSeq: 2 ** 31 - 1, lines: [text("a"), text("b")].join("\n") },
    { runId, firstSeq: 1, lines: text("fine") },
  ]);
  expect(receipts).toEqual([
    { runId: other, lastSeq: 0, closed: false },
    { runId, lastSeq: 1, closed: false },
  ]);
});

async function deviceSocket(name) {
  const paired = await PlainDevice.pair(owner, name, [name]);
  const ids = [await claimedRun(paired), await thread.post(`@${name} wait`), thread.id];
  paired.disconnect();
  const handshake = { credential: paired.credential, protocol: PROTOCOL_VERSION };
  return { ids, socket: await openSocket(server.url + DEVICE_NAMESPACE, handshake) };
}

async function viewerSocket() {
  return { ids: [await claimedRun(), thread.id], socket: await openSocket(server.url, { token: owner.token }) };
}

test.each([
  ["device", DEVICE_CALLS, deviceSocket],
  ["viewer", VIEWER_CALLS, viewerSocket],
])("whatever a %s asks is answered or refused, and is no error of the server's", async (kind, calls, open) => {
  const { ids, socket } = await open(kind);
  const flavour = { ids, words: [owner.workspace, kind] };
  const names = fc.oneof(fc.constantFrom(...Object.keys(calls)), awkwardText);
  const request = fc.oneof(
    ...Object.entries(calls).map(([name, { input }]) => fc.tuple(fc.constant(name), shapedLike(input, flavour))),
    fc.tuple(names, fc.oneof(anyJson, fc.uint8Array())),
  );
  const seen = new Set();
  const property = fc.asyncProperty(request, async ([name, input]) => {
    const reply = await socket.emitWithAck(name, input);
    seen.add(reply.code);
    expect([undefined, "BAD_REQUEST", "NOT_FOUND", "TOO_MANY_REQUESTS"]).toContain(reply.code);
    expect(errors.mock.calls).toEqual([]);
  });
  await fc.assert(property, { seed, numRuns: 200, endOnFailure: true });
  expect([...seen]).toEqual(expect.arrayContaining([undefined, "BAD_REQUEST"]));
  socket.close();
});

test("a packet that is no request costs at most its own connection", async () => {
  const runId = await claimedRun();
  const prefix = fc.constantFrom("", "0", "0/device,", "1", "2", "21", "2/device,1", "3", "31", "4", "51-", "9");
  const body = fc.oneof(
    awkwardText,
    fc.oneof(anyJson, fc.tuple(fc.constantFrom("watch", "error", 1), anyJson)).map((value) => JSON.stringify(value)),
  );
  const property = fc.asyncProperty(prefix, body, async (...parts) => {
    const { engine } = (await openSocket(server.url, { token: owner.token })).io;
    const closed = once(engine, "close").catch(() => undefined);
    engine.write(parts.join(""));
    engine.close();
    await closed;
  });
  await fc.assert(property, { seed, numRuns: 100 });
  await deliver(runId, [END]);
});
