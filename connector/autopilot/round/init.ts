import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Failure } from "../../protocol";
import type { Folder, Settings } from "../config/folder";
import { repositoryKey } from "../repository/clone";
import { runAgent } from "./agent";
import type { Cli } from "./clis";
import type { Round } from "./round";

/** The others have `/init` only in their terminal interface. Gemini's, outside that, writes an empty file. */
const KNOWS_INIT = ["claude", "opencode"];

function equivalentFor({ entry }: Cli): string {
  const file = entry.type === "gemini" ? "GEMINI.md" : "AGENTS.md";
  return `Look through this repository, and write ${file} at its top: a short guide for coding agents to its layout, its conventions, and how it is built and tested. If the file exists, leave it. Change nothing else.`;
}

function markerOf(folder: Folder, settings: Settings, cli: string): string {
  return folder.log("init_state", `${repositoryKey(settings)}-${cli}.json`);
}

export function forgetInit(folder: Folder, settings: Settings, clis: Cli[]): void {
  for (const { name } of clis) rmSync(markerOf(folder, settings, name), { force: true });
}

function missingArtifacts({ clone }: Round, cli: Cli): string[] {
  return (cli.init_required_paths ?? []).filter((path) => !existsSync(join(clone.work, path)));
}

export function needsInit(round: Round, cli: Cli): boolean {
  const { folder, settings } = round;
  const isDone = existsSync(markerOf(folder, settings, cli.name)) && missingArtifacts(round, cli).length === 0;
  return settings.init_phase.enabled && !isDone;
}

/** Returns why the CLI cannot be used, if it cannot. */
export async function initialize(round: Round, cli: Cli): Promise<{ runId: string; failure: Failure } | undefined> {
  const { folder, settings, clone, children } = round;
  const { init_slash_command: slash, init_phase: phase } = settings;
  const command = cli.init_command ?? cli.command;
  const prompt = slash === "/init" && !command && !KNOWS_INIT.includes(cli.entry.type) ? equivalentFor(cli) : slash;
  round.tell("init_started", `${cli.name} gets to know the repository.`);
  const { runId, outcome, usage } = await runAgent(children, {
    cli,
    command,
    prompt,
    isSlashCommand: prompt.startsWith("/"),
    cwd: clone.work,
    idleMs: phase.idle_seconds * 1000,
    timeoutMs: phase.max_runtime_seconds * 1000,
  });
  round.noteUsage(usage);
  const missing = missingArtifacts(round, cli);
  const message = `Its init did not leave ${missing.join(", ")}.`;
  const remedy = "Correct its init_command or init_required_paths.";
  const failure = outcome.failure ?? (missing.length > 0 && { reason: "agent_error" as const, message, remedy });
  if (failure) return { runId, failure };
  const marker = { cli: cli.name, at: new Date().toISOString(), run_id: runId };
  writeFileSync(markerOf(folder, settings, cli.name), `${JSON.stringify(marker)}\n`);
  return undefined;
}
