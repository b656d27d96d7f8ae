import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { FIX, reports, TestAutopilot } from "../fixtures/autopilot";
import { isRunning, TestDevice } from "../fixtures/device";

test("kill -9 at each stage of a round neither loses nor doubles its commit", async () => {
  const device = new TestDevice();
  onTestFinished(() => device.stop());
  const pilot = await TestAutopilot.create(device);
  const { control } = pilot;
  /** The first time that it is reached, it waits there for the daemon's end. */
  const stage = (name: string, then = "true") =>
    `[ -e "${control}/at-${name}" ] || { touch "${control}/at-${name}"; until [ -e "${control}/past-${name}" ]; do sleep 0.05; done; ${then}; }`;
  pilot.configure({
    setup_command: stage("setup"),
    test_command: `[ ! -e fixed.js ] || ${stage("tests")}; [ ! -e other.js ] || ${stage("retest")}; node --test`,
  });
  const concurrentPush = `(unset GIT_DIR GIT_QUARANTINE_PATH GIT_OBJECT_DIRECTORY GIT_ALTERNATE_OBJECT_DIRECTORIES
    cd "${pilot.checkout}"; touch other.js; git add -A; git commit -qm Other; git push -q origin HEAD:dev)`;
  pilot.write("the remote.git/hooks/pre-receive", `#!/bin/sh\n${stage("push", "exit 1")}`);
  pilot.write("the remote.git/hooks/post-receive", `#!/bin/sh\n[ ! -e "${control}/at-retest" ] || ${stage("pushed")}`);
  pilot.script(
    `echo $$ > "$control/agent-pid"; echo Unfinished > draft.js; touch "$control/at-agent"; sleep 600`,
    `${FIX}; touch fixed.js; ${reports("Fix sum")}`,
  );

  await pilot.cli(["run", "--detach"]);
  for (const name of ["setup", "agent", "tests", "push", "retest", "pushed"]) {
    await expect.poll(() => existsSync(join(control, `at-${name}`)), { message: name }).toBe(true);
    await device.killDaemon();
    pilot.write(`past-${name}`, "");
    if (name === "push") await device.shell(concurrentPush);
    // As the service does after a reboot.
    await device.cli("up");
  }

  await expect.poll(() => pilot.rounds).toMatchObject([{ status: "pushed" }]);
  expect(await pilot.commits()).toEqual(["sums: Fix sum", "Other", "Start"]);
  expect(pilot.rounds[0]?.commit_hash).toBe(await pilot.git("rev-parse dev"));
  expect(pilot.prompts).toHaveLength(2);
  expect(await isRunning(Number(pilot.read("agent-pid")))).toBe(false);
  const [patch = ""] = readdirSync(pilot.log("patches"));
  expect(readFileSync(pilot.log("patches", patch), "utf8")).toContain("+Unfinished");

  // The last stage: the state has the round's end, and the log has only part of it.
  const log = "夜间 run/logs/round_reports.jsonl";
  const whole = pilot.read(log);
  await device.killDaemon();
  pilot.write(log, whole.slice(0, -20));
  await device.cli("up");
  expect(pilot.read(log)).toBe(`${whole.slice(0, -20)}\n${whole}`);

  // One loop for each folder, whichever terminal or connector asks.
  pilot.script(`touch "$control/at-work"; sleep 600`);
  const first = pilot.cli(["run", "--once"]);
  await expect.poll(() => existsSync(join(control, "at-work"))).toBe(true);
  expect((await pilot.cli(["run"])).stderr).toContain("Another terminal already runs this folder");
  const elsewhere = { AGENT_CONNECTOR_HOME: device.folder("other") };
  expect((await pilot.cli(["run"], { env: elsewhere })).stderr).toContain("has this folder");
  await pilot.cli(["pause"]);
  expect(await first).toMatchObject({ exitCode: 4 });
  expect(pilot.rounds[1]).toMatchObject({ round_id: 2, status: "interrupted" });
});
