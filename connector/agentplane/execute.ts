import { randomUUID } from "node:crypto";
import { delimiter, isAbsolute } from "node:path";
import { execa } from "execa";
import which from "which";
import { killTree, TAG_VARIABLE, trackRoot } from "../drivers/process-tree";
import { Refusal } from "../protocol/calls";
import { clip } from "../protocol/text";
import { isUsableBin, type Plane } from "./plane";
import type { Command } from "./tools";

const MAX_OUTPUT_CHARS = 100_000;

type Environment = Record<string, string | undefined>;

export interface CommandResult {
  command: string;
  root: string;
  exitCode: number;
  stdout: string;
  stderr: string;
}

export async function findProgram({ agentplaneBin: bin }: Plane, { PATH = "" }: Environment): Promise<string | null> {
  const path = PATH.split(delimiter).filter(isAbsolute).join(delimiter);
  return isAbsolute(bin) || (path && isUsableBin(bin)) ? which(bin, { path, nothrow: true }) : null;
}

/** Runs AgentPlane, with no shell. A command that fails is a result; one that cannot start or finish is a `Refusal`. */
export async function execute(
  plane: Plane,
  { args, root }: Command,
  env: Environment,
  signal?: AbortSignal,
): Promise<CommandResult> {
  const { agentplaneBin, commandTimeoutMs } = plane;
  const program = await findProgram(plane, env);
  if (!program) {
    throw new Refusal(
      "not_found",
      `AgentPlane's program (${agentplaneBin}) was not found. The owner can install it, or set agentplaneBin to its full path.`,
    );
  }
  signal?.throwIfAborted();
  const tag = randomUUID();
  const running = execa(program, args, {
    cwd: root,
    // Or else it hands over to a program in any repository that looks like its own source.
    env: { ...env, AGENTPLANE_USE_GLOBAL_IN_FRAMEWORK: "1", [TAG_VARIABLE]: tag },
    extendEnv: false,
    stdin: "ignore",
    reject: false,
  });
  trackRoot(tag, running.nodeChildProcess);
  let stopping: Promise<string> | undefined;
  const stop = (why: string): void => {
    stopping ??= killTree(tag).then(() => why);
  };
  const cancel = (): void => stop("was cancelled.");
  const timer = setTimeout(
    stop,
    commandTimeoutMs,
    `took over ${commandTimeoutMs} ms (commandTimeoutMs), and was stopped.`,
  );
  signal?.addEventListener("abort", cancel);
  const { exitCode, stdout, stderr, shortMessage = "" } = await running;
  clearTimeout(timer);
  signal?.removeEventListener("abort", cancel);

  const command = ["agentplane", ...args].join(" ");
  if (stopping) throw new Refusal("stopped", `\`${command}\` ${await stopping}`);
  if (exitCode === undefined) throw new Refusal("failed", `\`${command}\` did not finish. ${shortMessage}`);
  const cut = (text: string): string => clip(text, MAX_OUTPUT_CHARS, "\n[… cut]");
  return { command, root, exitCode, stdout: cut(stdout), stderr: cut(stderr) };
}
