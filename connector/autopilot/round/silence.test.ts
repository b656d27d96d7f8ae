import { once } from "node:events";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Driver, Turn } from "../../drivers/session";
import type { Outcome } from "../../protocol";
import { restarting } from "./restart";
import { promptUntilSilent } from "./silence";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const emit = vi.fn();
const DENY = () => Promise.resolve({ decision: "deny" as const });

/** Each prompt does its step, and then is silent until it is aborted, unless the step returns true. */
function start(canBeAsked: boolean, ...steps: ((turn: Turn) => unknown)[]) {
  const seen = { prompts: [] as string[], ending: undefined as string | undefined };
  // As with every real agent, an interruption is the end of the process.
  const driver: Driver = ({ resumeId }) => {
    const session = {
      id: "conversation",
      resumed: resumeId === "conversation",
      alive: true,
      close: () => Promise.resolve(),
      async prompt(turn: Turn): Promise<Outcome> {
        if (!session.alive) return { status: "failed" };
        if (steps[seen.prompts.push(turn.text) - 1]?.(turn) === true) return { status: "completed" };
        await once(turn.signal, "abort");
        session.alive = false;
        return { status: "cancelled" };
      },
    };
    return Promise.resolve(session);
  };
  const turn = { text: "Task", signal: new AbortController().signal, emit, permit: DENY, ask: DENY };
  const limits = { idleMs: 1000, probe: { afterMs: 300, waitMs: 100 } };
  void restarting(driver)({ program: { command: "", args: [], env: {} }, cwd: "", tag: "" }, turn.signal)
    .then((session) => promptUntilSilent(session, turn, limits, canBeAsked))
    .then(({ status, failure }) => (seen.ending = failure?.reason ?? status));
  return seen;
}

test("past the probe time a quiet agent is asked for progress, and stopped if nothing follows", async () => {
  const seen = start(true);
  await vi.advanceTimersByTimeAsync(299);
  expect(seen.prompts).toEqual(["Task"]);
  await vi.advanceTimersByTimeAsync(2);
  expect(seen).toEqual({ prompts: ["Task", expect.stringMatching(/^You have been quiet/)], ending: undefined });
  await vi.advanceTimersByTimeAsync(100);
  expect(seen.ending).toBe("stalled");
});

test("an agent that answers goes on, and a program that cannot be asked is not started again", async () => {
  const says = (turn: Turn) => {
    turn.emit({ type: "text", text: "Here" });
    turn.emit({ type: "usage", inputTokens: 10 });
  };
  const answering = start(true, says, says, () => true);
  const program = start(false);
  await vi.advanceTimersByTimeAsync(500);
  expect(answering.ending).toBe("completed");
  expect(emit).toHaveBeenCalledWith({ type: "usage", inputTokens: 20 });
  expect(program).toEqual({ prompts: ["Task"], ending: "stalled" });
});

test("a running tool is not idle", async () => {
  const seen = start(true, (turn) =>
    turn.emit({ type: "tool_call", call: { id: "1", kind: "execute", title: "", paths: [] } }),
  );
  await vi.advanceTimersByTimeAsync(10_000);
  expect(seen).toEqual({ prompts: ["Task"], ending: undefined });
});
