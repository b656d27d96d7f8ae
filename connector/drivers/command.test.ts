import { expect, test } from "vitest";
import { completeTurn, driveAgent, RecordedTurn } from "../../e2e/fixtures/driven-agent";

const shell = (script, args) =>
  driveAgent("command", { PATH: "/usr/bin:/bin" }, { command: ["sh", "-c", script, "sh"], args });

test("passes the prompt and arguments on intact, and is over after one turn", async () => {
  const session = await (
    await shell(`printf '[%s]' "$@"; cat; echo note >&2`, ["a b", "$HOME", ""])
  ).start({ resumeId: "x" });
  expect(session).toMatchObject({ alive: true, resumed: false, id: undefined });
  const prompt = `/${"é".repeat(200_000)}`;
  const turn = await completeTurn(session, prompt);
  expect(turn.text).toBe(`[a b][$HOME][]${prompt}`);
  expect(await turn.outcome).toEqual({ status: "completed", exitCode: 0, stderr: "note" });
  expect(session.alive).toBe(false);
});

test("a non-zero exit fails with its code and the end of stderr, also when the prompt was not read", async () => {
  const session = await (await shell("echo half; seq 5000 >&2; exit 3")).start();
  const turn = new RecordedTurn(session, "x".repeat(500_000));
  const outcome = await turn.outcome;
  expect(outcome).toMatchObject({ status: "failed", exitCode: 3, failure: { reason: "agent_error" } });
  expect(outcome.stderr).toMatch(/^[^]{1900,2000}$/);
  expect(outcome.stderr).toMatch(/5000$/);
  expect(turn.text).toBe("half\n");
});

test("streams, and leaves no process when stopped or when it ends", async () => {
  const agent = await shell("echo begun; sleep 600");
  const turn = new RecordedTurn(await agent.start(), "Go");
  await expect.poll(() => turn.text).toBe("begun\n");
  expect(await turn.stop()).toEqual({ status: "cancelled" });
  expect(await agent.processes()).toEqual([]);

  const leaving = await shell("sleep 600 &");
  await completeTurn(await leaving.start(), "Go");
  expect(await leaving.processes()).toEqual([]);
});

test("a missing program fails as agent_missing", async () => {
  const { start } = await driveAgent("command", { PATH: "/nowhere" }, { command: ["no-such-program"] });
  expect(await new RecordedTurn(await start(), "Go").outcome).toMatchObject({ failure: { reason: "agent_missing" } });
});
