import { once } from "node:events";
import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { Readable, Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { execa } from "execa";
import type { Outcome } from "../protocol";
import { agentFailure, RunFailure } from "./failure";
import { killTree, TAG_VARIABLE, trackRoot } from "./process-tree";
import type { Launch } from "./session";

const STDERR_TAIL_CHARS = 2_000;
/** A surviving child can hold the pipes open, so the agent's last words get only this long to arrive. */
const DRAIN_MS = 200;

export interface AgentProcess {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly alive: boolean;
  /** Resolves when the program ends, with the failure to report if that was unexpected. */
  readonly ended: Promise<RunFailure>;
  /** Final once the program has ended. One that a signal ended has no code. */
  readonly exit: Pick<Outcome, "exitCode" | "stderr">;
  readonly close: () => Promise<void>;
}

/** Starts an agent in a process group of its own, with nothing in its environment but the launch's and the tag. */
export async function spawnAgent({ program, cwd, tag }: Launch, extraArgs: string[] = []): Promise<AgentProcess> {
  const name = basename(program.command);
  const running = execa(program.command, [...program.args, ...extraArgs], {
    cwd,
    env: { ...program.env, [TAG_VARIABLE]: tag },
    extendEnv: false,
    // On Windows an attached child is what ends with the daemon.
    detached: process.platform !== "win32",
    buffer: false,
    reject: false,
  });
  if (running.pid === undefined) throw startFailure(program.command, cwd, await running);
  const { nodeChildProcess: child, stdin, stdout } = running;
  trackRoot(tag, child);

  let stderr = "";
  running.stderr.setEncoding("utf8").on("data", (text: string) => (stderr = (stderr + text).slice(-STDERR_TAIL_CHARS)));
  const stderrTail = (): string => stripVTControlCharacters(stderr).trim();

  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= killTree(tag).catch(() => void child.kill("SIGKILL")));
  const ended = once(child, "exit").then(async () => {
    const drained = Promise.allSettled([finished(stdout), finished(running.stderr)]);
    await Promise.race([drained, sleep(DRAIN_MS)]);
    const how = child.signalCode ? `was ended by ${child.signalCode}` : `exited with code ${String(child.exitCode)}`;
    const tail = stderrTail();
    return agentFailure("agent_error", tail ? `${name} ${how}:\n${tail}` : `${name} ${how}.`);
  });
  // An agent that dies between turns must not leave its children behind.
  void ended.then(close);

  return {
    stdin,
    stdout,
    get alive() {
      return !closing && child.exitCode === null && child.signalCode === null;
    },
    ended,
    get exit() {
      return { exitCode: child.exitCode ?? undefined, stderr: stderrTail() };
    },
    close,
  };
}

function startFailure(command: string, cwd: string, { code, cause }: { code?: string; cause?: unknown }): RunFailure {
  if (!existsSync(cwd)) {
    return new RunFailure(
      "project_missing",
      `The folder ${cwd} does not exist.`,
      "Restore it, or pick another project.",
    );
  }
  if (code === "ENOENT") {
    const remedy =
      "Install it there (agent-connector install TYPE), or run agent-connector up in a terminal that finds it.";
    return new RunFailure("agent_missing", `${command} was not found on the device.`, remedy, { cause });
  }
  const message = `${command} could not be started (${code ?? String(cause)}).`;
  return new RunFailure("agent_error", message, "Check that it is a program that you may run.", { cause });
}
