import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import ms from "ms";
import { spawnAgent } from "../../drivers/agent-process";
import { MAX_TOOL_OUTPUT_CHARS, type ToolCall } from "../../protocol";
import { type Home, RUN_VARIABLE } from "../../state/home";
import type { Environment } from "../environment";
import type { Workplace } from "../work";

const LIMIT_MS = 30 * 60_000;
const KEPT_CHARS = MAX_TOOL_OUTPUT_CHARS - 200;

interface CommandResult {
  /** Null when it was stopped. */
  exitCode: number | null;
  /** The end of stdout and stderr together, redacted. */
  output: string;
}

export interface CommandOptions {
  limitMs?: number;
  /** Gets all of the output, unredacted. */
  onOutput?: (text: string) => void;
}

export function shellCall(command: string, purpose: string): ToolCall {
  return { id: randomUUID(), kind: "execute", title: `${purpose}: ${command}`, paths: [], command };
}

function inShell(line: string): { command: string; args: string[] } {
  return process.platform === "win32"
    ? { command: "cmd.exe", args: ["/d", "/c", `(${line}) 2>&1`] }
    : { command: "/bin/sh", args: ["-c", `exec 2>&1\n${line}`] };
}

/** Runs a shell line with an agent's environment, and leaves no process of it. It asks nobody: the caller does. */
export async function runCommand(
  home: Home,
  line: string,
  env: Environment,
  { cwd, signal, recorder }: Pick<Workplace, "cwd" | "signal" | "recorder">,
  { limitMs = LIMIT_MS, onOutput }: CommandOptions = {},
): Promise<CommandResult> {
  const tag = randomUUID();
  // By this the next daemon finds what a crash leaves running.
  const marker = join(home.folder("processes"), tag);
  writeFileSync(marker, "");
  // A token that names no run: like an agent, the command cannot configure the connector or start jobs as the owner.
  const program = { ...inShell(line), env: { ...env, AGENT_CONNECTOR_HOME: home.root, [RUN_VARIABLE]: randomUUID() } };
  const child = await spawnAgent({ program, cwd, tag });
  child.stdin.end();
  let tail = "";
  child.stdout.setEncoding("utf8").on("data", (text: string) => (tail = (tail + text).slice(-2 * KEPT_CHARS)));
  if (onOutput) child.stdout.on("data", onOutput);

  const overdue = AbortSignal.timeout(Math.ceil(limitMs));
  if (!signal.aborted) await Promise.race([child.ended, once(signal, "abort"), once(overdue, "abort")]);
  const exitCode = child.exit.exitCode ?? null;
  await child.close();
  rmSync(marker, { force: true });

  const text = recorder.redactor.scrub(stripVTControlCharacters(tail));
  const cut = text.length > KEPT_CHARS ? "[… cut: only the end is kept]\n" : "";
  const stopped = overdue.aborted ? `\n[stopped after ${ms(limitMs, { long: true })}]` : "";
  return { exitCode, output: cut + text.slice(-KEPT_CHARS) + stopped };
}
