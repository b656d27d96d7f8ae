import { randomUUID } from "node:crypto";
import { homedir } from "node:os";
import { join } from "node:path";
import type { CatalogEntry } from "../../catalog/entry";
import { command as anyCommand } from "../../catalog/own-program";
import { agentFailure, reasonForText, RunFailure } from "../../drivers/failure";
import type { AgentSession, Turn } from "../../drivers/session";
import { locate } from "../../policy/paths";
import type { Outcome, RunEventOf, Usage } from "../../protocol";
import type { Environment } from "../../runner/environment";
import type { JobRequest } from "../../runner/jobs/spec";
import { JournalFiles } from "../../runner/journal/files";
import { INTERRUPTED } from "../../runner/journal/store";
import type { RunOrder } from "../../runner/order";
import { Progress } from "../../runner/progress";
import type { Runner } from "../../runner/runner";
import type { Plan } from "../../runner/work";
import type { Config } from "../../state/config";
import type { Home } from "../../state/home";
import type { Command } from "../config/schema";
import { withoutCredentials } from "../config/token";
import { type Cli, commandLine } from "./clis";
import { type Patience, promptPatiently } from "./patience";
import { reviving } from "./revival";

/** What the daemon lends its autopilots. */
export interface Services {
  home: Home;
  runner: Runner;
  config: () => Config;
  /** Starts a run, as a child of the one whose token is given. */
  startWork: (job: JobRequest, token: string | undefined, order: Partial<RunOrder>) => void;
}

export interface Terms {
  /** The token of the round's run. */
  parent: string | undefined;
  signal: AbortSignal;
  /** That of the terminal that started the autopilot. */
  env: Environment;
  gitToken: string | undefined;
  /** Files that the policy keeps agents from. */
  closed: string[];
}

export interface Assignment extends Patience {
  cli: Cli;
  /** In place of the CLI's driver. */
  command: Command | undefined;
  prompt: string;
  isSlashCommand?: boolean;
  cwd: string;
  timeoutMs: number;
}

export interface Shift {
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
  const missing = new RunFailure("agent_missing", words, "Correct its command in cli_tools.");
  return {
    ...outcome,
    failure: (outcome.exitCode === 127 ? missing : agentFailure(reasonForText(words), words)).failure,
  };
}

function withPrompt(
  entry: CatalogEntry,
  prompt: (session: AgentSession, turn: Turn) => Promise<Outcome>,
): CatalogEntry {
  return {
    ...entry,
    keepsOwnTime: true,
    async driver(launch, signal) {
      const session = await reviving(entry.driver)(launch, signal);
      const { id, resumed, alive } = session;
      return { id, resumed, alive, prompt: (turn) => prompt(session, turn), close: () => session.close() };
    },
  };
}

/** Starts the child runs of a round, none of which gets a git credential. */
export class Crew {
  constructor(
    readonly services: Services,
    readonly terms: Terms,
  ) {}

  /** Resolves when the run has ended and its processes are gone. Throws if the round was stopped meanwhile. */
  async run(
    job: Pick<JobRequest, "client" | "prompt" | "cwd"> & Partial<JobRequest>,
    order: Partial<RunOrder>,
  ): Promise<{ runId: string; outcome: Outcome }> {
    const { home, runner, startWork } = this.services;
    const { parent, signal, env } = this.terms;
    const runId = randomUUID();
    signal.throwIfAborted();
    startWork({ id: runId, kind: "job", args: [], fallback: [], env, ...job }, parent, order);
    await runner.done(runId);
    signal.throwIfAborted();
    const end: RunEventOf<"end"> | undefined = new JournalFiles(home).outline(runId)?.end;
    return { runId, outcome: end ?? INTERRUPTED };
  }

  async assign({ cli, command, prompt, isSlashCommand, cwd, timeoutMs, ...patience }: Assignment): Promise<Shift> {
    const progress = new Progress();
    const heard: Pick<Shift, "said" | "usage"> = { said: "", usage: {} };
    const base = command ? anyCommand : cli.entry;
    const entry = withPrompt(base, async (session, turn) => {
      const emit: Turn["emit"] = (event) => {
        turn.emit(event);
        progress.note(event);
        if (event.type === "text") heard.said = (heard.said + event.text).slice(-SAID_CHARS);
        if (event.type === "usage") heard.usage = event;
      };
      const own = { ...turn, emit, ...(isSlashCommand && { text: prompt, isCommand: true }) };
      const outcome = await promptPatiently(session, own, patience, base.enforces.asks !== "nothing");
      return base === anyCommand ? diagnose(outcome, heard.said) : outcome;
    });
    // What a program writes to stderr is a sign of life too.
    const program = command ? ["sh", "-c", 'exec "$@" 2>&1', "sh", ...commandLine(command, prompt)] : undefined;
    const adapt = ({ agents: [agent], policy }: Plan): Plan => {
      const env = withoutCredentials(agent.env, this.terms.gitToken);
      const closed = [...this.terms.closed, ...GIT_CREDENTIALS.map((name) => join(env.HOME ?? homedir(), name))];
      const credentials = [...policy.agentFiles.credentials, ...closed.map((path) => locate(cwd, path) ?? path)];
      return {
        agents: [{ ...agent, name: cli.name, entry, env, command: program ?? agent.command }],
        policy: { ...policy, agentFiles: { ...policy.agentFiles, credentials } },
      };
    };
    const job = { client: cli.entry.type, agent: cli.agent?.name, prompt, cwd, timeoutMs };
    const ended = await this.run(job, { agent: cli.name, adapt });
    return { ...ended, ...heard, account: progress.account };
  }
}
