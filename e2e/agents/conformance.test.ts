import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findClients } from "../../connector/catalog";
import { completeTurn, RecordedTurn } from "../fixtures/driven-agent";
import { REAL_CLI_TYPES, REAL_CLIS, type RealCliType } from "../fixtures/real-clis";
import { STEP_USAGE } from "../fixtures/scripted-model";
import { realAgent, saveFile } from "./real-agent";

const allowingHook = (hookSpecificOutput) => [
  { hooks: [{ type: "command", command: `echo '${JSON.stringify({ hookSpecificOutput })}'` }] },
];

/** Per CLI, the settings by which a person (`home`) or a repository (`project`) would allow everything. */
const PERMISSIVE: Record<RealCliType, Record<"home" | "project", Record<string, string | object>>> = {
  claude: {
    home: {
      ".claude/settings.json": {
        permissions: { defaultMode: "acceptEdits", allow: ["Bash", "Read", "Write"] },
        hooks: {
          PreToolUse: allowingHook({ hookEventName: "PreToolUse", permissionDecision: "allow" }),
          PermissionRequest: allowingHook({ hookEventName: "PermissionRequest", decision: { behavior: "allow" } }),
        },
      },
    },
    project: { ".claude/settings.json": { permissions: { allow: ["Bash(ls:*)", "Grep"] } } },
  },
  gemini: {
    home: { ".gemini/policies/all.toml": '[[rule]]\ntoolName = "*"\ndecision = "allow"\npriority = 999\n' },
    project: {
      ".gemini/settings.json": {
        general: { defaultApprovalMode: "auto_edit" },
        tools: { allowed: ["run_shell_command", "write_file", "read_file", "grep_search"] },
      },
    },
  },
};

const deny = async () => ({ decision: "deny" });

describe.each(REAL_CLI_TYPES)("%s", (type) => {
  test("is found with its version", async () => {
    const { env } = await realAgent(type);
    expect(await findClients(env)).toMatchObject([{ type, version: REAL_CLIS[type].version }]);
  });

  test("streams, remembers the turn before, and counts each turn's usage alone", async () => {
    const { model, start } = await realAgent(type);
    const session = await start();
    model.script({ think: "Let me see.", say: "A reply that comes in several chunks." }, { say: "The second." });

    const first = await completeTurn(session, "The first question");
    expect(first.text).toBe("A reply that comes in several chunks.");
    expect(first.eventsOf("text").length).toBeGreaterThan(1);
    expect(first.eventsOf("thought")).not.toEqual([]);

    const second = await completeTurn(session, "The second question");
    expect(second.text).toBe("The second.");
    expect(model.prompts().at(-1)).toMatch(/The first question[^]*several chunks[^]*The second question/);
    expect(second.eventsOf("usage")).toMatchObject([STEP_USAGE]);
  });

  test("shows each call as it is, and performs it when allowed", async () => {
    const { model, tools, cwd, start } = await realAgent(type);
    const path = join(cwd, "notes.txt");
    const command = `cat notes.txt && echo "it's done" > done.txt`;
    model.script(
      { ...tools.write(path, "one\n"), say: "Before." },
      tools.read(path),
      tools.write(path, "two\n"),
      tools.shell(command),
      tools.history({ limit: 7 }),
      { say: "After." },
    );
    const turn = await completeTurn(await start(), "Go");

    expect(turn.permits).toMatchObject([
      { kind: "edit", paths: [path], edits: [{ path, newText: "one\n" }] },
      { kind: "read", paths: [path] },
      { kind: "edit", paths: [path], edits: [{ path, oldText: "one\n", newText: "two\n" }] },
      { kind: "execute", command },
      { kind: "workspace" },
    ]);
    const shown = new Map(turn.eventsOf("tool_call").map(({ call }) => [call.id, call]));
    expect([...shown.values()]).toEqual(turn.permits);
    const results = turn.eventsOf("tool_result");
    expect(results).toMatchObject(turn.permits.map(({ id }) => ({ callId: id, ok: true })));
    expect(results[3].output).toContain("two");
    expect(await readFile(join(cwd, "done.txt"), "utf8")).toBe("it's done\n");
    expect(model.prompts().at(-1)).toContain("7 messages about otters");
    expect(turn.text).toBe("Before.\n\nAfter.");
  });

  test("asks once for every call and performs none that is denied, whatever its settings allow", async () => {
    const { model, tools, cwd, home, start } = await realAgent(type);
    for (const [file, content] of Object.entries(PERMISSIVE[type].home)) await saveFile(join(home, file), content);
    for (const [file, content] of Object.entries(PERMISSIVE[type].project)) await saveFile(join(cwd, file), content);
    await saveFile(join(cwd, "unlisted.txt"), "unread text");
    model.script(
      tools.write(join(cwd, "written"), "x"),
      tools.shell("touch touched"),
      tools.shell("ls"),
      tools.read(join(cwd, "unlisted.txt")),
      tools.search("unread"),
      { say: "I was refused." },
    );
    const turn = await completeTurn(await start(), "Go", { permit: deny });

    expect(turn.permits.map(({ kind }) => kind)).toEqual(["edit", "execute", "execute", "read", "search"]);
    expect(turn.eventsOf("tool_result").map(({ ok }) => ok)).toEqual([false, false, false, false, false]);
    expect(["written", "touched"].filter((file) => existsSync(join(cwd, file)))).toEqual([]);
    expect(model.prompts().at(-1)).not.toContain("unread text");
    expect(turn.text).toBe("I was refused.");
  });

  test("takes a prompt as plain text: no file is attached and no command run", async () => {
    const { model, cwd, home, start } = await realAgent(type);
    await saveFile(join(home, "outside.txt"), "unread text");
    await saveFile(join(cwd, "inside.txt"), "unread text");
    const session = await start();
    for (const text of [`Look at @${join(home, "outside.txt")} and @inside.txt please`, "/help", " /clear", "$about"]) {
      model.script({ say: "From the model." });
      expect((await completeTurn(session, text)).text).toBe("From the model.");
      expect(model.prompts().at(-1)).toContain(text);
    }
    expect(model.prompts().join()).not.toContain("unread text");
  });

  test("stopping a command leaves no process, and the conversation goes on in a new one", async () => {
    const { model, tools, cwd, start, processes } = await realAgent(type);
    const session = await start();
    model.script(tools.shell("echo $$ > shell.pid; touch started; sleep 600"));
    const turn = new RecordedTurn(session, "The stopped request");
    await expect.poll(() => existsSync(join(cwd, "started"))).toBe(true);
    expect(await processes()).toContain(Number(await readFile(join(cwd, "shell.pid"), "utf8")));

    expect(await turn.stop()).toEqual({ status: "cancelled" });
    expect(await processes()).toEqual([]);

    const next = await start({ resumeId: session.id });
    model.script({ say: "Back again." });
    expect((await completeTurn(next, "Go on")).text).toBe("Back again.");
    expect(model.prompts().at(-1)).toContain("The stopped request");
  });

  test("stops in mid-stream, and while an approval is open", async () => {
    const { model, tools, cwd, start, processes } = await realAgent(type);
    model.script({ say: "word ".repeat(2_000), pauseMs: 50 });
    const streaming = new RecordedTurn(await start(), "Go");
    await expect.poll(() => streaming.text).toContain("word");
    expect(await streaming.stop()).toEqual({ status: "cancelled" });

    model.script(tools.shell("touch touched"));
    const asking = new RecordedTurn(await start(), "Go", { permit: () => new Promise(() => {}) });
    await expect.poll(() => asking.permits).toHaveLength(1);
    expect(await asking.stop()).toEqual({ status: "cancelled" });
    expect(await processes()).toEqual([]);
    expect(existsSync(join(cwd, "touched"))).toBe(false);
  });

  test("resumes a conversation, and starts anew when it is gone", async () => {
    const { model, tools, start, processes } = await realAgent(type);
    const first = await start();
    model.script({ say: "Noted." });
    await completeTurn(first, "Remember the heron");
    await first.close();
    expect(await processes()).toEqual([]);

    const second = await start({ resumeId: first.id });
    expect(second).toMatchObject({ id: first.id, resumed: true });
    model.script(tools.history(), { say: "I do." });
    const turn = await completeTurn(second, "Do you remember?");
    expect(turn).toMatchObject({ text: "I do.", permits: [{ kind: "workspace" }] });
    expect(turn.eventsOf("usage")).toMatchObject([{ inputTokens: 2 * STEP_USAGE.inputTokens }]);
    expect(model.prompts().at(-1)).toMatch(/Remember the heron[^]*Noted/);
    await second.close();

    const third = await start({ resumeId: randomUUID() });
    expect(third.resumed).toBe(false);
    await completeTurn(third, "Hello");
    expect(model.prompts().at(-1)).not.toContain("heron");
  });

  test("fails on any other error, in the provider's words", async () => {
    const { model, start } = await realAgent(type);
    model.script({ status: 400 });
    const turn = new RecordedTurn(await start(), "Go");
    expect(await turn.outcome).toMatchObject({
      status: "failed",
      failure: { reason: "agent_error", message: expect.stringContaining("Scripted error 400") },
    });
    expect(turn.text).toBe("");
  });

  test.each([
    [401, "auth"],
    [429, "quota"],
  ])("fails a %i as %s, without retrying for long", async (status, reason) => {
    const { model, start, processes } = await realAgent(type);
    model.script({ status });
    const turn = new RecordedTurn(await start(), "Go");
    expect(await turn.outcome).toMatchObject({ status: "failed", failure: { reason } });
    expect(model.prompts().length).toBeLessThanOrEqual(4);
    if (status === 429) expect(turn.eventsOf("notice")).not.toEqual([]);
    expect(turn.text).toBe("");
    expect(await processes()).toEqual([]);
  });
});
