import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startInProcess } from "../../fixtures/in-process-server";
import { Receiver } from "../../fixtures/receiver";
import { OPERATIONS } from "./operations";
import { AUTOPILOTS } from "./rows/autopilots";
import { CHANGES } from "./rows/changes";
import { MACHINES } from "./rows/machines";
import { OVERSIGHT } from "./rows/oversight";
import { PEOPLE } from "./rows/people";
import { POLICY } from "./rows/policy";
import { RUNS } from "./rows/runs";
import { THREADS } from "./rows/threads";
import { TRIGGERS } from "./rows/triggers";
import { takeSnapshot } from "./snapshot";
import { COLUMNS, MAY_KNOW } from "./columns";
import { buildWorld } from "./world";

const TABLE = {
  ...PEOPLE,
  ...MACHINES,
  ...THREADS,
  ...RUNS,
  ...CHANGES,
  ...POLICY,
  ...TRIGGERS,
  ...AUTOPILOTS,
  ...OVERSIGHT,
};
/** These pass the request on to the laptop. */
const NEED_THE_LAPTOP = [
  "agents.add",
  "agents.remove",
  "agents.start",
  "agents.stop",
  "policy.grants",
  "policy.revokeGrant",
  "autopilots.setTask",
  "autopilots.run",
  "autopilots.pause",
  "autopilots.resume",
  "changes.state",
  "changes.commit",
  "changes.push",
  "changes.openPullRequest",
  "changes.revert",
];

let server, world, snapshot;
beforeAll(async () => {
  const receiver = await Receiver.start();
  const provider = { OIDC_ISSUER: receiver.url, OIDC_CLIENT_ID: "id", OIDC_CLIENT_SECRET: "secret" };
  server = await startInProcess({ ...provider, MUSTER_ALLOW_INTERNAL_URLS: "true" });
  world = await buildWorld(server, receiver);
  snapshot = await takeSnapshot(server.services.db);
});
afterAll(() => server.close());

test("every operation has a row, and every row an operation", () => {
  const covered = Object.keys(TABLE).filter((name) => TABLE[name].length > 0);
  expect(covered.sort()).toEqual([...OPERATIONS.keys()].sort());
});

async function outcomeOf(name, [, , input, sign], column, caller = world.callers[column]) {
  if (NEED_THE_LAPTOP.includes(name)) await world.laptop.connect();
  const { status, body } = await OPERATIONS.get(name).call(server.url, caller, input?.(world));
  world.laptop.disconnect();
  const leak = Object.keys(MAY_KNOW).find((secret) => body.includes(secret) && !MAY_KNOW[secret].includes(column));
  if (leak) return `leaks "${leak}"`;
  if (status !== 200) return String(status);
  if (sign === undefined) return "ok";
  return body.includes(sign) ? "yes" : "no";
}

describe.each(Object.entries(TABLE))("%s", (name, rows) => {
  test.each(rows.map((row) => [row[1], row]))("%s", async (_about, row) => {
    const { writes } = OPERATIONS.get(name);
    const words = row[0].split(/ +/);
    const expected = Object.fromEntries(words.map((word, index) => [COLUMNS[index], word.replace("nop", "ok")]));
    const mayChange = COLUMNS.filter((_, index) => writes && ["ok", "yes", "no"].includes(words[index]));

    const actual = {};
    for (const column of COLUMNS) if (!mayChange.includes(column)) actual[column] = await outcomeOf(name, row, column);
    const changed = writes ? await snapshot.changedTables() : [];
    if (changed.length > 0) await snapshot.restore();
    for (const column of mayChange) {
      actual[column] = await outcomeOf(name, row, column);
      await snapshot.restore();
    }
    expect({ ...actual, changed }).toEqual({ ...expected, changed: [] });
  });
});

test("a token with the read scope changes nothing that takes a sign-in", async () => {
  const caller = { headers: { authorization: `Bearer ${world.readToken.token}` } };
  const writing = Object.entries(TABLE).filter(
    ([name, [[outcomes]]]) =>
      OPERATIONS.get(name).writes && outcomes.startsWith("401") && !/^device |^viewer (connect|watch)/.test(name),
  );
  for (const [name, [row]] of writing) expect(await outcomeOf(name, row, "owner", caller), name).toBe("403");
  expect(await snapshot.changedTables()).toEqual([]);
});
