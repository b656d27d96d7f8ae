import { command as anyCommand } from "../../catalog/own-program";
import { runCheck } from "../../runner/changes/check";
import { agentEnvironment } from "../../runner/environment";
import type { Work } from "../../runner/work";
import { withoutCredentials } from "../config/token";
import type { Crew } from "./crew";

/** `go test -v` has no total, so its whole output is counted. */
const KEPT_CHARS = 32 * 2 ** 20;

export interface ShellResult {
  runId: string;
  /** Null when it was stopped. */
  exitCode: number | null;
  output: string;
}

/** Runs a line of the config as a check. The owner wrote it, so the policy is not asked. */
export async function runShell(crew: Crew, line: string, cwd: string, limitMs: number): Promise<ShellResult> {
  const { home, config } = crew.services;
  const env = withoutCredentials(agentEnvironment(home, config(), anyCommand, {}, crew.terms.env), crew.terms.gitToken);
  let output = "";
  const onOutput = (text: string): void => {
    output += text;
    if (output.length > 2 * KEPT_CHARS) output = output.slice(-KEPT_CHARS);
  };
  const work: Work = (place) => {
    const gate = { ...place.gate, permit: () => Promise.resolve({ decision: "allow" as const }) };
    return runCheck(home, line, env, { ...place, gate }, { limitMs, onOutput });
  };
  const { runId, outcome } = await crew.run({ kind: "check", client: "autopilot", prompt: line, cwd }, { work });
  return { runId, exitCode: outcome.exitCode ?? null, output };
}
