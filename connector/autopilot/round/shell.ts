import { command as anyCommand } from "../../catalog/own-program";
import type { Turn } from "../../drivers/session";
import type { Plan } from "../../runner/work";
import { withoutCredentials } from "../config/token";
import { type Crew, withPrompt } from "./crew";

/** `go test -v` has no total, so its whole output is counted. */
const KEPT_CHARS = 32 * 2 ** 20;

export interface ShellResult {
  runId: string;
  /** Null when it was stopped. */
  exitCode: number | null;
  output: string;
}

/** Runs a line of the config as a check. The owner wrote it, so the policy is not asked. */
export async function runShell(crew: Crew, line: string, cwd: string, timeoutMs: number): Promise<ShellResult> {
  let output = "";
  const entry = withPrompt(anyCommand, (session, turn) => {
    const emit: Turn["emit"] = (event) => {
      turn.emit(event);
      if (event.type === "text") output += event.text;
      if (output.length > 2 * KEPT_CHARS) output = output.slice(-KEPT_CHARS);
    };
    return session.prompt({ ...turn, text: "", emit });
  });
  const adapt = ({ agents: [agent], policy }: Plan): Plan => ({
    agents: [{ ...agent, entry, env: withoutCredentials(agent.env, crew.terms.gitToken) }],
    policy: { ...policy, preset: "auto", rules: [] },
  });
  const command = ["sh", "-c", `exec 2>&1\n${line}`];
  const job = { kind: "check" as const, client: "command", command, prompt: line, cwd, timeoutMs };
  const { runId, outcome } = await crew.run(job, { adapt });
  return { runId, exitCode: outcome.exitCode ?? null, output };
}
