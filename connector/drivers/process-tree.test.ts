import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { listProcesses } from "./process-table";
import { killTree, TAG_VARIABLE } from "./process-tree";

/** Runs a script under a tag, and returns the first `count` process ids that it prints. */
async function launch(tag, script, count, detached = true) {
  const env = { PATH: "/usr/bin:/bin", NODE: process.execPath, [TAG_VARIABLE]: tag };
  const child = spawn("sh", ["-c", script], { env, detached });
  onTestFinished(() => killTree(tag));
  const pids = [];
  for await (const line of createInterface(child.stdout)) if (pids.push(Number(line)) === count) break;
  return pids;
}

async function living(pids) {
  const table = await listProcesses("");
  return pids.filter((pid) => table.some((row) => row.pid === pid));
}

test("ends orphans, new sessions, emptied environments and those that ignore TERM", async () => {
  const tag = randomUUID();
  const stubborn = `sh -c 'trap "" TERM; echo $$; exec sleep 600'`;
  const inNewSession = `"$NODE" -e 'child_process.spawn(process.argv[1], process.argv.slice(2), { detached: true, stdio: "inherit" }).unref()'`;
  const waitingInNewSession = inNewSession.replace(".unref()", "");
  const script = `
    ${inNewSession} ${stubborn}
    ${waitingInNewSession} env -i ${stubborn} &
    (env -i ${stubborn} &)
    echo $$; wait`;
  const pids = await launch(tag, script, 4);
  expect(await living(pids)).toHaveLength(4);
  await killTree(tag);
  expect(await living(pids)).toEqual([]);
});

test("spares a launch whose tag only begins the same, and the caller's own group", async () => {
  const tag = randomUUID();
  const stranger = await launch(`${tag}-2`, "echo $$; exec sleep 600", 1, false);
  const ours = await launch(tag, "echo $$; exec sleep 600", 1, false);
  await killTree(tag);
  expect(await living([...stranger, ...ours])).toEqual(stranger);
});

test("finds a process that is in the middle of an exec", async () => {
  for (let round = 0; round < 10; round++) {
    const tag = randomUUID();
    const pids = await launch(tag, `echo $$; exec ${"env ".repeat(30)} sleep 600`, 1);
    await killTree(tag);
    expect(await living(pids)).toEqual([]);
  }
});
