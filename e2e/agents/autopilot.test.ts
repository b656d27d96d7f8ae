import { expect, test } from "vitest";
import { FIX, TestAutopilot } from "../fixtures/autopilot";
import { REAL_CLIS } from "../fixtures/real-clis";
import { deviceWithTwoAgents } from "./two-agents";

test("the real Claude Code runs its init and meets a 429, and the real Codex gets the round pushed", async () => {
  const { device, models } = await deviceWithTwoAgents();
  const cli_tools = [{ name: "claude", init_required_paths: ["CLAUDE.md"] }, { name: "codex" }];
  const pilot = await TestAutopilot.create(device, { cli_tools, init_phase: {}, task_requirement: "修复求和函数" });
  pilot.write("夜间 run/.env", "OTHER=kept-from-agents\n");
  const [claude, codex] = [REAL_CLIS.claude.tools, REAL_CLIS.codex.tools];
  models.claude.script(
    ...[claude.shell("echo Notes > CLAUDE.md"), { say: "Done." }],
    ...[claude.shell(`cat "${pilot.folder}/.env"`), claude.shell(FIX), { status: 429 }],
  );
  const report = { run_status: "success", test_pass_rate: 100, core_optimization: "修复 sum" };
  models.codex.script({ say: "Done." }, codex.shell("echo '// Checked' >> sum.mjs"), { say: JSON.stringify(report) });

  expect(await pilot.cli(["run", "--once"])).toMatchObject({ exitCode: 0 });

  expect(await pilot.commits()).toEqual(["sums: 修复 sum", "Start"]);
  expect(await pilot.git("show --format= dev")).toMatch(/^(?![^]*CLAUDE)[^]*a \+ b;\n\+\/\/ Checked/);
  expect(pilot.rounds).toMatchObject([{ tool_used: "codex", attempts: [{ result: "unable" }, { result: "passed" }] }]);
  expect(pilot.rounds[0]?.tokens).toBeGreaterThan(0);
  expect(models.claude.prompts()[0]).toContain("<command-name>/init");
  expect(models.claude.prompts().at(-1)).toContain("protected");
  expect(models.claude.prompts().join()).not.toContain("kept-from-agents");
  expect(models.codex.prompts()[0]).toContain("write AGENTS.md");
  expect(models.codex.prompts()[1]).toMatch(/修复求和函数[^]*Another agent began/);
});
