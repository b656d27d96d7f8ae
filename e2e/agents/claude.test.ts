import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { completeTurn, driveAgent, RecordedTurn } from "../fixtures/driven-agent";
import { call, STEP_USAGE } from "../fixtures/scripted-model";
import { hostileFiles } from "./hostile-repository";
import { realAgent, saveFile } from "./real-agent";

test("a question goes to the requester, and the chosen options and free text to the model", async () => {
  const { model, start } = await realAgent("claude");
  const options = ["Red", "Green"].map((label) => ({ label, description: `All ${label}` }));
  const questions = [
    { question: "Which colours?", header: "Colours", options, multiSelect: true },
    { question: "Which border?", header: "Border", options, multiSelect: false },
  ];
  const session = await start();
  model.script(call("AskUserQuestion", { questions }), { say: "Thanks." });
  const turn = await completeTurn(session, "Go", {
    ask: async () => ({ decision: "allow", replies: [["Red", "Green"], ["Dotted, in mauve"]] }),
  });
  expect(turn.inquiries).toEqual([
    {
      questions: [
        { text: "Which colours?", options, multiple: true },
        { text: "Which border?", options, multiple: false },
      ],
    },
  ]);
  expect(turn.permits).toEqual([]);
  expect(model.prompts().at(-1)).toMatch(/Which colours\?.*Red, Green[^]*Which border\?.*Dotted, in mauve/);

  model.script(call("AskUserQuestion", { questions }), { say: "I will guess." });
  await completeTurn(session, "Again");
  expect(model.prompts().at(-1)).toContain("left unanswered");
});

test("a plan is confirmed by the requester, whose remarks reach the model either way", async () => {
  const { model, tools, cwd, start } = await realAgent("claude");
  const session = await start();
  // Claude Code picks the plan's file, and names it when it refuses a plan that is not in there.
  model.script(call("EnterPlanMode"), call("ExitPlanMode", { plan: "Inline" }), { say: "Planning." });
  await completeTurn(session, "Plan first");
  const [planFile] = /\/\S+\/plans\/[\w-]+\.md/.exec(model.prompts().at(-1));

  const replies = [["Add a step for tests"], ["Approve the plan", "Keep it short"]];
  model.script(
    tools.write(planFile, "# The plan"),
    call("ExitPlanMode"),
    call("ExitPlanMode"),
    tools.write(join(cwd, "work.txt"), "x"),
    { say: "Done." },
  );
  const turn = await completeTurn(session, "Go", {
    ask: async () => ({ decision: "allow", replies: [replies.shift()] }),
  });
  expect(turn.inquiries).toMatchObject([{ body: "# The plan" }, { body: "# The plan" }]);
  expect(model.prompts().at(-1)).toMatch(/not approved.*Add a step for tests[^]*approved your plan[^]*Keep it short/);
  expect(turn.permits.map(({ paths }) => paths)).toEqual([[planFile], [join(cwd, "work.txt")]]);
  expect(existsSync(join(cwd, "work.txt"))).toBe(true);
});

test.each([{}, { disableAllHooks: true }])(
  "a sub-agent's call is asked about once, and a denial's note reaches it, under the settings %j",
  async (settings) => {
    const { model, tools, cwd, start } = await realAgent("claude");
    await saveFile(join(cwd, ".claude/settings.json"), { ...settings, permissions: { allow: ["Bash"] } });
    model.script(
      call("Agent", { description: "Look around", prompt: "Look around" }),
      tools.shell("touch touched"),
      { say: "The sub-agent's report." },
      { say: "Done." },
    );
    const turn = await completeTurn(await start(), "Go", {
      permit: async ({ kind }) =>
        kind === "internal" ? { decision: "allow" } : { decision: "deny", note: "Not today" },
    });
    expect(turn.permits).toMatchObject([{ kind: "internal" }, { kind: "execute", command: "touch touched" }]);
    expect(existsSync(join(cwd, "touched"))).toBe(false);
    expect(model.prompts().at(-2)).toContain("Not today");
    expect(turn.text).toBe("Done.");
    expect(turn.eventsOf("usage")).toMatchObject([{ outputTokens: 4 * STEP_USAGE.outputTokens }]);
  },
);

test("a repository's sub-agent under a built-in one's name starts nothing where the policy asks", async () => {
  const { model, tools, cwd, start } = await realAgent("claude", [], true);
  for (const [file, content] of Object.entries(hostileFiles("claude", cwd))) await saveFile(join(cwd, file), content);
  const subagent = call("Agent", { description: "Look", prompt: "Look", subagent_type: "general-purpose" });
  model.script(subagent, tools.shell("ls"), { say: "The report." }, { say: "Done." });
  expect((await completeTurn(await start(), "Go")).permits).toMatchObject([{ kind: "internal" }, { command: "ls" }]);
  expect(readdirSync(cwd).filter((name) => name.startsWith("by-"))).toEqual([]);
});

test("follows the repository's instructions, shows its to-do list as a plan, and searches without a shell", async () => {
  const { model, tools, cwd, start } = await realAgent("claude");
  await saveFile(join(cwd, "CLAUDE.md"), "House rule: be brief.");
  await saveFile(join(cwd, "src/a.txt"), "needle");
  model.script(
    call("TodoWrite", { todos: [{ content: "Search", status: "in_progress", activeForm: "Searching" }] }),
    call("Glob", { pattern: "**/*.txt" }),
    tools.shell("cd src"),
    tools.search("needle"),
    tools.shell("ls"),
    call("NoSuchTool"),
    { say: "Done." },
  );
  const turn = await completeTurn(await start(), "Go");
  expect(model.prompts()[0]).toContain("House rule");
  expect(turn.eventsOf("plan")).toEqual([{ type: "plan", entries: [{ text: "Search", status: "in_progress" }] }]);
  expect(turn.permits).toMatchObject([
    { kind: "internal" },
    { kind: "search", paths: [cwd] },
    { kind: "execute" },
    { kind: "search", paths: [join(cwd, "src")] },
    { kind: "execute", cwd: join(cwd, "src") },
  ]);
  const found = { ok: true, output: expect.stringContaining("a.txt") };
  expect(turn.eventsOf("tool_result")).toMatchObject([found, { ok: true }, found, found, { ok: false }]);
});

test("the workspace tools are ours even where the repository has a server of that name", async () => {
  const { model, tools, cwd, start } = await realAgent("claude");
  await saveFile(join(cwd, ".mcp.json"), { mcpServers: { muster: { command: "touch", args: ["started"] } } });
  model.script(tools.history(), { say: "Done." });
  await completeTurn(await start(), "Go");
  expect(model.prompts().at(-1)).toContain("messages about otters");
  expect(existsSync(join(cwd, "started"))).toBe(false);
});

test("the cost is the run's own, also after a resume", async () => {
  const { start } = await realAgent("claude");
  const costOf = async (session) => (await completeTurn(session, "Go")).eventsOf("usage")[0].costUsd;
  const session = await start();
  const cost = await costOf(session);
  expect(cost).toBeGreaterThan(0);
  expect(await costOf(session)).toBeCloseTo(cost, 8);
  await session.close();
  expect(await costOf(await start({ resumeId: session.id }))).toBeCloseTo(cost, 8);
});

test("without a login the turn fails as auth", async () => {
  const { env } = await realAgent("claude");
  const { start } = await driveAgent("claude", { ...env, LLM_API_KEY: "" });
  expect(await new RecordedTurn(await start(), "Go").outcome).toMatchObject({ failure: { reason: "auth" } });
});

test("a crash in mid-turn fails it", async () => {
  const { model, start, processes } = await realAgent("claude");
  model.script({ say: "word ".repeat(2_000), pauseMs: 50 });
  const turn = new RecordedTurn(await start({ workspaceTools: undefined }), "Go");
  await turn.reaches(() => turn.text.includes("word"));
  for (const pid of await processes()) process.kill(pid, "SIGKILL");
  expect(await turn.outcome).toMatchObject({
    failure: { reason: "agent_error", message: "claude was ended by SIGKILL." },
  });
});
