import { anyCommand } from "../../catalog/own-program";
import { runCheck } from "../../runner/changes/check";
import { agentEnvironment } from "../../runner/environment";
import type { Work } from "../../runner/work";
import { withoutCredentials } from "../config/token";
import type { ChildRuns } from "./child-runs";

/** `go test -v` has no total, so its whole output is counted. */
const KEPT_CHARS = 32 * 2 ** 20;

export interface ShellResult {
  runId: string;
  /** Null when it was stopped. */
  exitCode: number | null;
  output: string;
}

/** Runs a line of the config as a check. The owner wrote it, so the policy is not asked. */
export async function runShell(children: ChildRuns, line: string, cwd: string, limitMs: number): Promise<ShellResult> {
  const { home, config } = children.services;
  const env = withoutCredentials(
    agentEnvironment(home, config(), anyCommand, {}, children.context.env),
    children.context.gitToken,
  );
  let output = "";
  const onOutput = (text: string): void => {
    output += text;
    if (output.length > 2 * KEPT_CHARS) output = output.slice(-KEPT_CHARS);
  };
  const work: Work = (place) => {
    const gate = { ...place.gate, permit: () => Promise.resolve({ decision: "allow" as const }) };
    return runCheck(home, line, env, { ...place, gate }, { limitMs, onOutput });
  };
  const { runId, outcome } = await children.run({ kind: "check", client: "autopilot", prompt: line, cwd }, { work });
  return { runId, exitCode: outcome.exitCode ?? null, output };
}
