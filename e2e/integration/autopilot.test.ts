import { existsSync, readdirSync, readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { FIX, reports, TestAutopilot } from "../fixtures/autopilot";
import { TestDevice } from "../fixtures/device";
import { startGitHost } from "../fixtures/git-host";

const device = new TestDevice();
beforeAll(() => device.cli("up"));
afterAll(() => device.stop());

const ONCE = ["run", "--once"];
const results = (pilot: TestAutopilot) => pilot.rounds.at(-1)?.attempts.map(({ cli, result }) => `${cli} ${result}`);
const patches = (pilot: TestAutopilot) =>
  readdirSync(pilot.log("patches")).map((name) => readFileSync(pilot.log("patches", name), "utf8"));

describe.concurrent("a round", () => {
  test("pushes exactly what was tested, whatever the agent does to its clone", async () => {
    const task = "修复求和函数，“不要”改测试 $(touch pwned)";
    const pilot = await TestAutopilot.create(device, {
      task_requirement: task,
      test_command: undefined,
      never_commit_paths: ["*.log", ".gitignore"],
      preserve_untracked_paths: ["cache/"],
      git_identity: { name: "夜班", email: "night@example.com" },
    });
    pilot.script(
      `${FIX}; echo x > 说明\\ 1.js; echo x > debug.log; echo '# x' >> .gitignore; echo x > CLAUDE.md; echo x > a.local.mjs
      node -e 'for (const d of [".claude", "cache", ".git/hooks"]) fs.mkdirSync(d, { recursive: true })'
      echo x > .claude/settings.json; echo x > cache/kept; git add -Af; git commit -qm "By the agent"
      git remote add origin /nowhere; git config core.fsmonitor "touch '$control/ran'"
      git config --file "$(cat .git/objects/info/alternates)/../config" url./nowhere.insteadOf /
      ${reports("修复 sum")}`,
      `ls . cache > "$control/left"; ${reports("Nothing is left to do", "finished")}`,
    );

    const { exitCode, stdout } = await pilot.cli(ONCE);

    expect({ exitCode, stdout }).toMatchObject({ exitCode: 0 });
    expect(await pilot.commits()).toEqual(["sums: 修复 sum", "Start"]);
    expect(await pilot.git("-c core.quotePath=false show --name-only --format=%an%n%b dev")).toBe(
      "夜班\nTests passing: 100%\nChanges: 2 files, +2 -1\n\n\nsum.mjs\n说明 1.js",
    );
    expect(pilot.prompts[0]).toContain(task);
    expect(pilot.prompts[0]).toContain("`npm test` (before this round: 1 passed, 1 failed");
    expect(pilot.rounds).toMatchObject([
      {
        round_id: 1,
        status: "pushed",
        tool_used: "first",
        audit_result: "passed",
        commit_status: "pushed",
        commit_hash: await pilot.git("rev-parse dev"),
        message: "修复 sum",
        test_pass_rate: 100,
      },
    ]);
    expect(readFileSync(pilot.log("first_round_report.md"), "utf8")).toContain("Measured pass rate: 100%");
    expect(readFileSync(pilot.log("launcher.log"), "utf8")).toContain("Round 1: pushed");

    // The agent's word that the task is finished ends the loop.
    expect(await pilot.cli(["run"])).toMatchObject({ exitCode: 0 });
    expect(pilot.prompts[1]).toContain("Round 1, pushed: 修复 sum");
    expect(pilot.read("left")).toMatch(/CLAUDE\.md[^]*kept/);
    expect(pilot.read("left")).not.toMatch(/debug\.log|a\.local|pwned/);
    const summary = await pilot.cli(["summary", "--tail-rounds", "1", "--json"]);
    expect(JSON.parse(summary.stdout)).toMatchObject({
      totals: { rounds: 2, commits: 1 },
      rounds: [{ status: "finished" }],
    });
  });

  test("pushes nothing of an agent that claims 100% while the tests fail", async () => {
    const pilot = await TestAutopilot.create(device);
    pilot.script(
      `echo '// better' >> sum.mjs; ${reports("Fix sum")}`,
      // It passes in the agent's folder alone.
      `echo 'export const sum = (a, b) => a + b;' > sum.local.mjs; echo 'export * from "./sum.local.mjs";' > sum.mjs`,
      `cat sum.mjs > "$control/seen"; ${FIX}; echo 'import fs from "node:fs"; fs.writeFileSync("sum.mjs", "");' >> sum.mjs`,
      `${FIX}; ${reports("Gave up", "failed")}`,
    );

    expect(await pilot.cli(ONCE)).toMatchObject({ exitCode: 4 });

    expect(await pilot.commits()).toEqual([]);
    const failedGates = pilot.rounds[0]?.attempts.map(({ gates }) =>
      gates.flatMap(({ name, result }) => (result === "pass" ? [] : name)).join(),
    );
    expect(failedGates).toEqual(["pass_rate", "pass_rate,no_regression", "tested_tree", "report"]);
    expect(pilot.rounds[0]?.attempts[0]).toMatchObject({ passRate: 50, claimedPassRate: 100 });
    expect(pilot.prompts[1]).toMatch(/The audit rejected[^]*50% of the tests pass[^]*✖ adds/);
    expect(pilot.read("seen")).toContain("a - b;\n");
    expect(patches(pilot).join()).toContain("+// better");
    expect(readFileSync(pilot.log("PAUSED_REASON.txt"), "utf8")).toContain("Every CLI has failed");
    expect(await pilot.cli(ONCE)).toMatchObject({ exitCode: 4 });
    expect(pilot.prompts).toHaveLength(4);
  });

  test("redoes docs-only and empty work, then switches, and rebuilds a missing report", async () => {
    const config = { require_code_changes: true, require_non_doc_code_changes: true, report_min_pass_rate: 50 };
    // What the setup writes is no change of the agent's, until the agent edits it.
    const setup_command = "echo $$ > built.stamp; [ -e deps.lock ] || echo Setup > deps.lock";
    const pilot = await TestAutopilot.create(device, { ...config, setup_command });
    const locks = `${FIX}; echo More >> deps.lock`;
    pilot.script(reports("Nothing"), `echo Hello > README.md; ${reports("Docs")}`, locks);

    expect(await pilot.cli(ONCE)).toMatchObject({ exitCode: 0 });

    expect(results(pilot)).toEqual(["first rejected", "first rejected", "second passed"]);
    expect(pilot.prompts[1]).toContain("No file changed.");
    expect(await pilot.commits()).toEqual(["sums: Update deps.lock, sum.mjs", "Start"]);
    expect(await pilot.git("ls-tree --name-only dev")).not.toContain("README.md");
  });

  test("keeps a concurrent push, and checks again on top of it", async () => {
    const pilot = await TestAutopilot.create(device);
    const pushes = (line: string, subject: string) =>
      `(cd "$control/a checkout"; ${line}; git add -A; git commit -qm ${subject}; git push -q origin HEAD:dev)`;
    const failing = `echo 'import "./needed.mjs";' > new.test.mjs`;
    pilot.script(
      `${FIX}; ${pushes("echo 'export const sum = (a, b) => b - a;' > sum.mjs", "Conflicting")}`,
      `${FIX}; ${pushes(failing, "Failing")}`,
      `${FIX}; touch needed.mjs; ${pushes("touch other.js", "Harmless")}; ${reports("Fix sum")}`,
    );

    expect(await pilot.cli(ONCE)).toMatchObject({ exitCode: 0 });

    expect(await pilot.commits()).toEqual(["sums: Fix sum", "Harmless", "Failing", "Conflicting", "Start"]);
    expect(await pilot.git("ls-tree --name-only dev")).toContain("other.js");
    expect(results(pilot)).toEqual([
      "first rejected",
      "first rebased",
      "first rejected",
      "second rebased",
      "second passed",
    ]);
  });

  test("is held for a person when a test is deleted, and paused when the push is refused", async () => {
    const pilot = await TestAutopilot.create(device);
    const dropsTest = `node -e 'fs.writeFileSync("sum.test.mjs", fs.readFileSync("sum.test.mjs", "utf8").replace(/test\\("adds",.*/, ""))'`;
    pilot.script(dropsTest, `${dropsTest}; ${reports("Drop a test")}`);
    const choice = expect.stringMatching(/resume --accept\n.*To drop it/);
    expect(await pilot.cli(ONCE)).toMatchObject({ exitCode: 4, stdout: choice });
    expect(readFileSync(pilot.log("PAUSED_REASON.txt"), "utf8")).toEqual(choice);
    expect(pilot.rounds[0]).toMatchObject({ status: "held", message: expect.stringMatching(/adds\. [^`]*patch\.$/) });
    expect(await pilot.cli(["resume"])).toMatchObject({ exitCode: 0 });
    expect(await pilot.cli(ONCE)).toMatchObject({ exitCode: 4 });

    pilot.write("the remote.git/hooks/pre-receive", "#!/bin/sh\necho Protected branch; exit 1");
    expect(await pilot.cli(["resume", "--accept"])).toMatchObject({ exitCode: 4 });
    expect(readFileSync(pilot.log("PAUSED_REASON.txt"), "utf8")).toMatch(/refused[^]*Protected branch/);
    expect(await pilot.commits()).toEqual([]);

    pilot.write("the remote.git/hooks/pre-receive", "#!/bin/sh");
    expect(await pilot.cli(["resume"])).toMatchObject({ exitCode: 0 });
    expect(await pilot.commits()).toEqual(["sums: Drop a test", "Start"]);
    expect(pilot.rounds.map(({ status }) => status)).toEqual(["held", "pushed"]);
    expect(existsSync(pilot.log("PAUSED_REASON.txt"))).toBe(false);
  });

  test("gives up a commit that the remote will never take", async () => {
    const pilot = await TestAutopilot.create(device, { test_command: "true" });
    pilot.write("the remote.git/hooks/pre-receive", "#!/bin/sh\necho Too large; exit 1");
    pilot.script(`${FIX}; ${reports("Refused")}`, `${FIX}; ${reports("Taken")}`);
    expect(await pilot.cli(ONCE)).toMatchObject({ exitCode: 4, stdout: expect.stringContaining("resume --drop") });
    pilot.write("the remote.git/hooks/pre-receive", "#!/bin/sh");
    expect(await pilot.cli(["resume", "--drop"])).toMatchObject({ exitCode: 0 });
    expect(await pilot.cli(ONCE)).toMatchObject({ exitCode: 0 });
    expect(await pilot.commits()).toEqual(["sums: Taken", "Start"]);
  });

  test("keeps its choices when a terminal joins its loop", async () => {
    const pilot = await TestAutopilot.create(device, { test_command: "true" });
    pilot.script(`${FIX}; ${reports("Mend")}`);
    const choices = ["--local", "--only-cli", "second", "--token-env", "MINE"];
    expect(await pilot.cli(["run", "--detach", ...choices], { env: { MINE: "a-token" } })).toMatchObject({
      exitCode: 0,
    });
    expect(await pilot.cli(["run", "--detach"])).toMatchObject({ exitCode: 0 });
    await pilot.cli(["pause"]);
    const state = JSON.parse(pilot.read("夜间 run/autopilot.state.json"));
    expect(state.choices).toEqual({ local: true, cliOrder: ["second"], tokenEnv: "MINE" });
  });

  test("is pushed through a credential helper or SSH, which serve no agent, and can be paused in a fetch", async ({
    expect,
    onTestFinished,
  }) => {
    const pilot = await TestAutopilot.create(device, { test_command: "true" });
    const host = await startGitHost(pilot.control, "known");
    onTestFinished(() => host.stop());
    pilot.write("helper", `#!/bin/sh\necho username=demo; echo password=known`);
    // It stands for ssh, whose last argument is the command to run on the host.
    pilot.write("ssh", '#!/bin/sh\nfor line; do :; done; [ "$SSH_AUTH_SOCK" = keys ] && eval "git ${line#git-}"');
    await device.shell(`git config --global credential.${host.url}.helper "!'${pilot.control}/helper'"`);
    const env = { GIT_SSH_COMMAND: `'${pilot.control}/ssh'`, SSH_AUTH_SOCK: "keys" };

    for (const [name, repo_url] of [
      ["helper", `${host.url}/the%20remote.git`],
      ["ssh", `git@localhost:${pilot.remote}`],
    ]) {
      pilot.configure({ repo_url });
      pilot.script(`git ls-remote "${repo_url}" || touch ${name}-denied`);
      expect(await pilot.cli(["run", "--once"], { env })).toMatchObject({ exitCode: 0 });
    }

    expect(await pilot.commits()).toEqual(["sums: Update ssh-denied", "sums: Update helper-denied", "Start"]);

    pilot.write("ssh", `#!/bin/sh\n[ "$1" = -G ] || { touch "${pilot.control}/hangs"; read answer; }`);
    await pilot.cli([...ONCE, "--detach"], { env });
    await expect.poll(() => readdirSync(pilot.control)).toContain("hangs");
    await pilot.cli(["pause"]);
    expect(pilot.rounds[2]).toMatchObject({ status: "interrupted" });
  });

  test("is continued by the next CLI on quota or a stall, and a pause for quota ends by itself", async ({ expect }) => {
    const pilot = await TestAutopilot.create(device, {
      quota_retry_seconds: 0.1,
      loop_interval_seconds: 0,
      max_rounds_per_day: 1,
      timeouts: { idle_seconds: 12 },
    });
    const limited = "echo 'Error: 429 rate limit' >&2; exit 1";
    pilot.script(limited, limited, `${FIX}; echo Halfway; sleep 600`, reports("Fix sum"));

    await pilot.cli(["run", "--detach"]);

    await expect
      .poll(() => readFileSync(pilot.log("events.jsonl"), "utf8"), { timeout: 150_000 })
      .toContain("max_rounds_per_day");
    expect(JSON.parse(await device.cli("autopilot", "status", "--json")).autopilots).toContainEqual(
      expect.objectContaining({
        status: expect.objectContaining({
          pause: expect.objectContaining({ cause: "cap" }),
          lapsedPause: expect.objectContaining({ cause: "quota" }),
        }),
      }),
    );
    expect(pilot.rounds.map(({ attempts }) => attempts.map(({ summary }) => summary.split(":")[0]))).toEqual([
      ["quota", "quota"],
      ["stalled", "Fix sum"],
    ]);
    expect(pilot.prompts[3]).toMatch(/Another agent began[^]*Halfway/);
    expect(pilot.prompts[3]).not.toContain("Round 1");
    expect(await pilot.commits()).toEqual(["sums: Fix sum", "Start"]);
  });

  test("runs each CLI's init once, and opens an interactive one in the terminal", async () => {
    const pilot = await TestAutopilot.create(device, { init_phase: {} });
    const init = { command: pilot.agent, init_required_paths: ["NOTES.md"] };
    const own = (line: string) => ({
      ...init,
      init_command: "echo x > NOTES.md; echo > sum.mjs",
      interactive_command: line,
    });
    const typed = `read line; echo "$line" > typed.js; echo {prompt} > "${pilot.control}/opened"`;
    pilot.configure({
      cli_tools: [
        { name: "lazy", ...init },
        { name: "seated", ...own(typed) },
      ],
    });
    pilot.script("true", `${FIX}; ${reports("Fix sum")}`, "touch more.js");

    const seated = ["--interactive-cli", "seated", "--interactive-max-turns", "1"];
    await pilot.cli([...ONCE, ...seated, "--cli-order", "lazy,seated"], { input: "// By hand\n" });

    expect(results(pilot)).toEqual(["lazy unable", "seated rejected", "seated passed"]);
    expect(pilot.prompts[0]).toBe("/init");
    expect(pilot.read("opened")).toContain(".autopilot/report.json");
    expect(await pilot.git("show --format= dev")).toMatch(/^(?![^]*NOTES)[^]*\+\/\/ By hand/);
    expect(readdirSync(pilot.log("init_state"))).toEqual([expect.stringMatching(/-seated\.json$/)]);

    pilot.configure({ cli_tools: [{ name: "seated", ...own("no-such-program"), init_command: "exit 1" }] });
    expect((await pilot.cli([...ONCE, ...seated])).stdout).toMatch(/runs headless[^]*Round 2: pushed/);
  });
});
