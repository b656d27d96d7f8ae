import { join } from "node:path";
import type { CatalogEntry } from "../../catalog/entry";
import { anyCommand } from "../../catalog/own-program";
import { agentFailure, reasonForText, RunFailure } from "../../drivers/failure";
import type { AgentSession, Turn } from "../../drivers/session";
import { homeIn } from "../../platform/paths";
import { locate } from "../../policy/paths";
import type { Outcome, Usage } from "../../protocol";
import { Progress } from "../../runner/progress";
import type { Plan } from "../../runner/work";
import type { Command } from "../config/schema";
import { withoutCredentials } from "../config/token";
import type { ChildRuns } from "./child-runs";
import { type Cli, commandLine } from "./clis";
import { restarting } from "./restart";
import { promptUntilSilent, type SilenceLimits } from "./silence";

interface Assignment extends SilenceLimits {
  cli: Cli;
  /** In place of the CLI's driver. */
  command: Command | undefined;
  prompt: string;
  isSlashCommand?: boolean;
  cwd: string;
  timeoutMs: number;
}

export interface AgentResult {
  runId: string;
  outcome: Outcome;
  /** The end of what it said. */
  said: string;
  usage: Usage;
  /** What it did, for a CLI that takes over. */
  account: string;
}

const SAID_CHARS = 100_000;
const GIT_CREDENTIALS = [
  ".ssh",
  ".git-credentials",
  ".netrc",
  ".config/git/credentials",
  ".config/gh",
  ".config/glab-cli",
];

/** A plain program tells of trouble only in its last words. */
function diagnose(outcome: Outcome, said: string): Outcome {
  if (outcome.status !== "failed" || outcome.exitCode === undefined) return outcome;
  const words = `It exited with code ${outcome.exitCode}. ${said.trim().slice(-500)}`.trim();
  const { failure } =
    outcome.exitCode === 127
      ? new RunFailure("agent_missing", words, "Correct its command in cli_tools.")
      : agentFailure(reasonForText(words), words);
  return { ...outcome, failure };
}

function withPrompt(
  entry: CatalogEntry,
  prompt: (session: AgentSession, turn: Turn) => Promise<Outcome>,
): CatalogEntry {
  return {
    ...entry,
    keepsOwnTime: true,
    async driver(launch, signal) {
      const session = await restarting(entry.driver)(launch, signal);
      const { id, resumed, alive } = session;
      return { id, resumed, alive, prompt: (turn) => prompt(session, turn), close: () => session.close() };
    },
  };
}

/** Has one CLI work on a prompt, as a child run whose policy closes every git credential to it. */
export async function runAgent(
  children: ChildRuns,
  { cli, command, prompt, isSlashCommand, cwd, timeoutMs, ...limits }: Assignment,
): Promise<AgentResult> {
  const progress = new Progress();
  const heard: Pick<AgentResult, "said" | "usage"> = { said: "", usage: {} };
  const base = command ? anyCommand : cli.entry;
  const entry = withPrompt(base, async (session, turn) => {
    const emit: Turn["emit"] = (event) => {
      turn.emit(event);
      progress.note(event);
      if (event.type === "text") heard.said = (heard.said + event.text).slice(-SAID_CHARS);
      if (event.type === "usage") heard.usage = event;
    };
    const own = { ...turn, emit, ...(isSlashCommand && { text: prompt, isCommand: true }) };
    const outcome = await promptUntilSilent(session, own, limits, base.enforces.asks !== "nothing");
    return base === anyCommand ? diagnose(outcome, heard.said) : outcome;
  });
  // What a program writes to stderr is a sign of life too.
  const program = command ? ["sh", "-c", 'exec "$@" 2>&1', "sh", ...commandLine(command, prompt)] : undefined;
  const adapt = ({ agents: [agent], policy }: Plan): Plan => {
    const env = withoutCredentials(agent.env, children.context.gitToken);
    const closed = [...children.context.closed, ...GIT_CREDENTIALS.map((name) => join(homeIn(env), name))];
    const credentials = [...policy.agentFiles.credentials, ...closed.map((path) => locate(cwd, path) ?? path)];
    return {
      agents: [{ ...agent, name: cli.name, entry, env, command: program ?? agent.command }],
      policy: { ...policy, agentFiles: { ...policy.agentFiles, credentials } },
    };
  };
  const job = { client: cli.entry.type, agent: cli.agent?.name, prompt, cwd, timeoutMs };
  const ended = await children.run(job, { agent: cli.name, adapt });
  return { ...ended, ...heard, account: progress.account };
}
