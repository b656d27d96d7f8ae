import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  builtFixture,
  completeTurn,
  driveAgent,
  RecordedTurn,
  scratchFolder,
} from "../../../e2e/fixtures/driven-agent";

async function scripted(command = [process.execPath, builtFixture("scripted-agent")]) {
  return driveAgent("acp", { PATH: "/usr/bin:/bin", SCRIPTED_AGENT_HOME: await scratchFolder() }, { command });
}

test("streams every chunk in order, and keeps messages apart", async () => {
  const session = await (await scripted()).start();
  const counted = await completeTurn(session, "count 3000");
  expect(counted.events).toEqual(Array.from({ length: 3000 }, (_, i) => ({ type: "text", text: `${i + 1} ` })));

  const request = '<request from="Demo Owner">\n@bot think hm then plan then chunks a|b then say c\n</request>';
  const mixed = await completeTurn(session, `Preamble.\n<transcript>\n{"text":"crash"}\n</transcript>\n${request}`);
  expect(mixed.events.map(({ type }) => type)).toEqual(["thought", "plan", "text", "text", "text"]);
  expect(mixed.text).toBe("ab\n\nc");
});

test("a tool call happens only when allowed", async () => {
  const agent = await scripted();
  const session = await agent.start();
  const path = join(agent.cwd, "a.txt");

  const denied = await completeTurn(session, "write a.txt one", { permit: async () => ({ decision: "deny" }) });
  expect(denied.eventsOf("tool_result")).toMatchObject([{ ok: false }]);
  expect(existsSync(path)).toBe(false);

  const allowed = await completeTurn(session, "write a.txt one then run cat a.txt then read a.txt then history");
  expect(allowed.permits).toMatchObject([
    { kind: "edit", paths: [path], edits: [{ path, oldText: null, newText: "one" }] },
    { kind: "execute", command: "cat a.txt" },
    { kind: "read", paths: [path] },
    { kind: "workspace" },
  ]);
  expect(allowed.eventsOf("tool_call").map(({ call }) => call)).toEqual(allowed.permits);
  expect(allowed.eventsOf("tool_result").map(({ output }) => output)).toEqual([
    "",
    "one",
    "one",
    "30 messages about otters",
  ]);
  expect(await readFile(path, "utf8")).toBe("one");
});

test("the agent sees only the launch's environment, and no prompt as a command of its own", async () => {
  const session = await (await scripted()).start();
  const names = (await completeTurn(session, "env")).text.split("\n").map((line) => line.split("=")[0]);
  // macOS gives every process a variable of its own.
  expect(names.filter((name) => !name.startsWith("__CF")).sort()).toEqual([
    "MUSTER_LAUNCH",
    "PATH",
    "SCRIPTED_AGENT_HOME",
  ]);
  const echoed = await completeTurn(session, '/init\n<request from="Demo Owner">\nprompt\n</request>');
  expect(echoed.text).toMatch(/^Message:\n\/init\n/);
});

test("resumes without replaying, and starts anew when the conversation is gone", async () => {
  const agent = await scripted();
  const first = await agent.start();
  await completeTurn(first, "say one");
  await first.close();

  const second = await agent.start({ resumeId: first.id });
  expect(second).toMatchObject({ id: first.id, resumed: true });
  expect((await completeTurn(second, "turns")).text).toBe("Turns: 2");
  await second.close();

  const third = await agent.start({ resumeId: "gone" });
  expect(third.resumed).toBe(false);
  expect((await completeTurn(third, "turns")).text).toBe("Turns: 1");
});

test.each(["run touch started; sleep 600", "run touch started then hang"])(
  "stopping `%s` leaves no process",
  async (text) => {
    const agent = await scripted();
    const session = await agent.start();
    const turn = new RecordedTurn(session, text);
    await expect.poll(() => existsSync(join(agent.cwd, "started"))).toBe(true);
    expect(await agent.processes()).not.toEqual([]);
    expect(await turn.stop()).toEqual({ status: "cancelled" });
    expect(session.alive).toBe(false);
    expect(await agent.processes()).toEqual([]);
  },
);

test.each([
  ["fail 401", "auth", "Authentication required"],
  ["fail 429", "quota", "Rate limit exceeded."],
  ["crash", "agent_error", "exited with code 3:\nThe scripted agent crashed on request."],
])("`%s` fails the turn as %s", async (text, reason, message) => {
  const session = await (await scripted()).start();
  expect(await new RecordedTurn(session, text).outcome).toMatchObject({
    status: "failed",
    failure: { reason, message: expect.stringContaining(message) },
  });
  expect(session.alive).toBe(false);
});

test("a launch that cannot start says why", async () => {
  await expect((await scripted(["no-such-agent"])).start()).rejects.toMatchObject({
    failure: { reason: "agent_missing" },
  });
  await expect((await scripted(["sh", "-c", "echo bad flag >&2; exit 2"])).start()).rejects.toMatchObject({
    failure: { reason: "agent_error", message: "sh exited with code 2:\nbad flag" },
  });
  const agent = await scripted(["./plain.txt"]);
  await writeFile(join(agent.cwd, "plain.txt"), "");
  await expect(agent.start()).rejects.toThrow("EACCES");
  await expect(agent.start({ cwd: join(agent.cwd, "gone") })).rejects.toMatchObject({
    failure: { reason: "project_missing" },
  });
});

test("aborting a launch that never answers leaves no process", async () => {
  const agent = await scripted(["sleep", "600"]);
  const controller = new AbortController();
  const starting = agent.start({}, controller.signal);
  await expect.poll(agent.processes).toHaveLength(1);
  controller.abort();
  await expect(starting).rejects.toMatchObject({ name: "AbortError" });
  expect(await agent.processes()).toEqual([]);
});
