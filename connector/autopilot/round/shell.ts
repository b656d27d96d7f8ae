import { command as anyCommand } from "../../catalog/own-program";
import type { Plan } from "../../runner/work";
import { withoutCredentials } from "../config/token";
import { type Crew, withPrompt } from "./crew";

export interface ShellResult {
  runId: string;
  exitCode: number | null;
  output: string;
}

export async function runShell(crew: Crew, line: string, cwd: string, timeoutMs: number): Promise<ShellResult> {
  let output = "";
  const entry = withPrompt(anyCommand, (session, turn) =>
    session.prompt({
      ...turn,
      text: "",
      emit: (event) => {
        turn.emit(event);
        if (event.type === "text") output += event.text;
      },
    }),
  );
  const adapt = ({ agents: [agent], policy }: Plan): Plan => ({
    agents: [{ ...agent, entry, env: withoutCredentials(agent.env, crew.terms.gitToken) }],
    policy,
  });
  const { runId, outcome } = await crew.run(
    { kind: "check", client: "command", command: ["sh", "-c", `exec 2>&1\n${line}`], prompt: line, cwd, timeoutMs },
    { adapt },
  );
  return { runId, exitCode: outcome.exitCode ?? null, output };
}
