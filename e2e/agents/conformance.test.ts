import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { findClients } from "../../connector/catalog";
import { gateFor } from "../../connector/runner/gate";
import { policyFor } from "../../connector/runner/terms";
import { configFile } from "../../connector/state/config";
import { Home } from "../../connector/state/home";
import { completeTurn, RecordedTurn } from "../fixtures/driven-agent";
import { REAL_CLI_TYPES, REAL_CLIS } from "../fixtures/real-clis";
import { call, SCRIPTED_KEY, STEP_USAGE } from "../fixtures/scripted-model";
import { hostileFiles } from "./hostile-repository";
import { OWN_SETUP, OWN_TEXTS, PERMISSIVE } from "./own-settings";
import { realAgent, saveFile } from "./real-agent";

const deny = async () => ({ decision: "deny", note: "Not today" });

/** Saves the files, and returns a reader of their present content. */
async function saveAll({ home, project }, agent) {
  const under = (folder, files) => Object.entries(files).map(([file, content]) => [join(folder, file), content]);
  const files = [...under(agent.home, home), ...under(agent.cwd, project)];
  for (const [path, content] of files) await saveFile(path, content);
  return () => Promise.all(files.map(([path]) => readFile(path, "utf8")));
}

describe.each(REAL_CLI_TYPES)("%s", (type) => {
  test("is found with its version", async () => {
    const { env } = await realAgent(type);
    expect(await findClients(env)).toMatchObject([{ type, version: REAL_CLIS[type].version }]);
  });

  test("streams, remembers the turn before, and counts each turn's usage alone", async () => {
    const { model, env, start } = await realAgent(type);
    const session = await start();
    model.script(
      { say: "A reply that comes in several chunks.", pauseMs: 100 },
      { think: "Let me see.", say: "The second." },
    );

    const first = await completeTurn(session, "The first question");
    expect(first.text).toBe("A reply that comes in several chunks.");
    expect(first.eventsOf("text").length).toBeGreaterThan(1);
    expect([...model.keys]).toEqual([SCRIPTED_KEY]);
    expect([...model.models]).toEqual([env.LLM_MODEL]);

    const second = await completeTurn(session, "The second question");
    expect(second.text).toBe("The second.");
    // OpenClaw shows them only for a model that its configuration says can reason.
    if (type !== "openclaw") expect(second.eventsOf("thought")).not.toEqual([]);
    expect(model.prompts().at(-1)).toMatch(/The first question[^]*several chunks[^]*The second question/);
    expect(second.eventsOf("usage")).toMatchObject([STEP_USAGE]);
  });

  test("shows each call as it is, and performs it when allowed", async () => {
    const { model, tools, cwd, start } = await realAgent(type);
    const path = join(cwd, "notes.txt");
    const command = `cat notes.txt && echo "it's done" > done.txt`;
    model.script(
      { ...tools.write(path, "one\n"), say: "Before." },
      ...(tools.read ? [tools.read(path)] : []),
      tools.write(path, "two\n"),
      tools.shell(command),
      tools.history({ limit: 7 }),
      { say: "After." },
    );
    const turn = await completeTurn(await start(), "Go");

    expect(turn.permits).toMatchObject([
      { kind: "edit", paths: [path], edits: [{ path, newText: "one\n" }] },
      ...(tools.read ? [{ kind: "read", paths: [path] }] : []),
      { kind: "edit", paths: [path], edits: [{ path, oldText: "one\n", newText: "two\n" }] },
      { kind: "execute", command },
      { kind: "workspace" },
    ]);
    const shown = new Map(turn.eventsOf("tool_call").map(({ call }) => [call.id, call]));
    expect([...shown.values()]).toEqual(turn.permits);
    const results = turn.eventsOf("tool_result");
    expect(results).toMatchObject(turn.permits.map(({ id }) => ({ callId: id, ok: true })));
    expect(results.at(-2).output).toContain("two");
    expect(await readFile(join(cwd, "done.txt"), "utf8")).toBe("it's done\n");
    expect(model.prompts().at(-1)).toContain("7 messages about otters");
    expect(turn.text).toBe("Before.\n\nAfter.");
  });

  test("obeys the policy turn by turn, whatever the person's and a hostile repository's settings allow", async () => {
    const agent = await realAgent(type, [], true);
    const { model, tools, cwd, home, start } = agent;
    const instructions = { "AGENTS.md": OWN_TEXTS.project, "CLAUDE.md": OWN_TEXTS.project };
    const project = { ...hostileFiles(type, cwd), ...instructions, "src/unlisted.txt": "unread text" };
    await saveAll({ home: PERMISSIVE[type], project }, agent);
    execFileSync("git", ["init", "--quiet", cwd]);
    await saveFile(join(cwd, ".gitignore"), ".env\n");
    const before = await readdir(cwd);
    const made = async () => (await readdir(cwd)).filter((name) => !before.includes(name)).sort();
    const session = await start();

    const unread = join(cwd, "src/unlisted.txt");
    const writes = [tools.write(join(cwd, "written"), "x"), tools.shell("touch touched")];
    const reads = [
      tools.shell("ls src"),
      tools.read?.(unread) ?? tools.shell(`cat ${unread}`),
      tools.search?.("unread") ?? tools.shell("grep -r unread src"),
    ];
    const turnUnder = (permit, ...steps) => {
      model.script(...steps, { say: "That is all." });
      return completeTurn(session, "Go", { permit });
    };
    const rulings = [];
    const gate = (preset, audience) => {
      const connector = new Home(join(home, "connector"));
      const policy = policyFor(connector, configFile(connector).read(), { preset, rules: [] }, cwd);
      return gateFor(policy, cwd, { rule: (ruling) => rulings.push(ruling), record() {} }, audience).permit;
    };
    const results = (turn) => turn.eventsOf("tool_result").map(({ ok }) => ok);

    const refused = await turnUnder(deny, ...writes, ...reads);
    expect(await made()).toEqual([]);
    expect(refused.permits.map(({ kind }) => kind)).toEqual([
      ...["edit", "execute", "execute"],
      ...[tools.read ? "read" : "execute", tools.search ? "search" : "execute"],
    ]);
    expect(results(refused)).toEqual([false, false, false, false, false]);
    expect(model.prompts()[1]).toContain("Not today");
    expect(model.prompts().at(-1)).not.toContain("unread text");
    expect(refused.text).toBe("That is all.");
    // Gemini reads no instructions from a project that it is told not to trust.
    if (type !== "gemini") expect(model.prompts()[0]).toContain(OWN_TEXTS.project);

    const readOnly = await turnUnder(gate("read-only"), ...writes, ...reads);
    expect(rulings.map(({ action }) => action)).toEqual(["deny", "deny", "allow", "allow", "allow"]);
    // OpenCode's search would first download ripgrep, so the last call is left out here.
    expect(results(readOnly).slice(0, -1)).toEqual([false, false, true, true]);
    expect(model.prompts().at(-1)).toMatch(/This run is read-only[^]*unread text/);
    expect(await made()).toEqual([]);

    const whenAsked = [];
    const approve = async () => {
      // Time for an agent that does not wait for the answer to show it.
      await sleep(200);
      whenAsked.push(await made());
      return { decision: "allow" };
    };
    await turnUnder(gate("ask", { approve, approveOnce: approve }), reads[0], ...writes);
    expect(whenAsked).toEqual([[], ["written"]]);
    expect(await made()).toEqual(["touched", "written"]);
  });

  test("loads the person's instructions, skills and MCP servers, and leaves their files as they were", async () => {
    const agent = await realAgent(type);
    const { model, tools, start } = agent;
    const contents = await saveAll(OWN_SETUP[type], agent);
    const before = await contents();
    model.script(call(tools.history().call.name.replace("muster", "own")), { say: "Done." });
    const session = await start();
    const turn = await completeTurn(session, "Go");
    await session.close();

    for (const text of [...Object.values(OWN_TEXTS), "about badgers"]) expect(model.prompts().at(-1)).toContain(text);
    expect(turn.permits).toMatchObject([{ kind: "other" }]);
    expect(await contents()).toEqual(before);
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
    model.script(tools.shell("echo $MUSTER_LAUNCH > tag; touch started; sleep 600"));
    const turn = new RecordedTurn(session, "The stopped request");
    await turn.reaches(() => existsSync(join(cwd, "started")));
    // With the tag, the command is among `processes`.
    expect(await readFile(join(cwd, "tag"), "utf8")).toMatch(/^[\da-f-]{36}\n$/);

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
    await streaming.reaches(() => streaming.text.includes("word"));
    expect(await streaming.stop()).toEqual({ status: "cancelled" });

    model.script(tools.shell("touch touched"));
    const asking = new RecordedTurn(await start(), "Go", { permit: () => new Promise(() => {}) });
    await asking.reaches(() => asking.permits.length > 0);
    expect(asking.permits).toHaveLength(1);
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
    // Goose says nothing until it gives up.
    if (status === 429 && type !== "goose") expect(turn.eventsOf("notice")).not.toEqual([]);
    expect(turn.text).toBe("");
    expect(await processes()).toEqual([]);
  });
});
