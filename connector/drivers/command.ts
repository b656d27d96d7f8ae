import { addAbortListener } from "node:events";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Outcome } from "../protocol";
import { spawnAgent } from "./agent-process";
import { asFailure } from "./failure";
import type { AgentSession, Launch, Turn } from "./session";
import { singleTurnSession } from "./single-turn";

/** A process that escaped the launch can hold stdout open for ever. */
const DRAIN_MS = 500;

interface Invocation {
  args?: string[];
  stdin: string;
  /** Turns the output into events. Rejects as soon as it shows that the turn has failed. */
  read(stdout: Readable): Promise<void>;
}

/** Runs the launch's program once, for one turn, and ends all that it started. */
export async function runOnce(launch: Launch, { signal }: Turn, invocation: Invocation): Promise<Outcome> {
  const agent = await spawnAgent(launch, invocation.args);
  const listener = addAbortListener(signal, () => void agent.close());
  let failure: unknown;
  const reading = invocation.read(agent.stdout.setEncoding("utf8")).catch((error: unknown) => {
    failure = error;
    return agent.close();
  });
  agent.stdin.end(invocation.stdin);

  const crash = await agent.ended;
  await agent.close();
  await Promise.race([reading, sleep(DRAIN_MS, undefined, { ref: false })]);
  const readFailure = failure;
  agent.stdout.destroy();
  listener[Symbol.dispose]();
  signal.throwIfAborted();

  const { exit } = agent;
  if (!readFailure && exit.exitCode === 0) return { status: "completed", ...exit };
  return { status: "failed", failure: asFailure(readFailure ?? crash).failure, ...exit };
}

/** Drives any program: the prompt is its input, and its output the answer. */
export function startCommand(launch: Launch): AgentSession {
  return singleTurnSession((turn) =>
    runOnce(launch, turn, {
      stdin: turn.text,
      async read(stdout) {
        for await (const text of stdout) turn.emit({ type: "text", text: String(text) });
      },
    }),
  );
}
