import type { Driver, Program } from "../drivers/session";
import type { Enforcement } from "../protocol";

export interface LaunchSettings {
  /** The allow-listed environment with the owner's variables for this agent on top. */
  env: Record<string, string>;
  /** The owner's command line, already split, for types that run any program. */
  command?: string[];
  /** Further arguments for the program, passed on intact. */
  args?: string[];
  cwd: string;
  /** The policy depends on being asked, so the repository's settings must start nothing and allow nothing. */
  guarded?: boolean;
  /** Where files that people shared lie, for an agent that refuses to read outside its folder. */
  filesFolder?: string;
  /** A private folder for this type's generated files. The person's own configuration is never written. */
  stateDir: string;
}

export type Install =
  | {
      kind: "npm";
      package: string;
      /** What `npm install` needs besides, to leave a working program. */
      args: readonly string[];
      minNode?: string;
    }
  /** The vendor's documented shell lines, to be shown and confirmed before they run. */
  | { kind: "script"; command: string; uninstall?: string };

export const NO_SCRIPTS = ["--ignore-scripts"];
/** For a package whose script puts its binary in place. In a project, npm takes no narrower permission as a flag. */
export const WITH_SCRIPTS = ["--no-ignore-scripts", "--dangerously-allow-all-scripts"];

export interface Setting {
  name: string;
  description: string;
  secret?: true;
}

export interface CatalogEntry {
  type: string;
  title: string;
  /** One line. */
  description: string;
  /** The program to look for on PATH. Absent for types that take the owner's command, or run no program. */
  bin?: string;
  takesCommand?: true;
  install?: Install;
  /** The variables that people set. */
  settings: readonly Setting[];
  loginHint: string;
  /**
   * The variables that pass from the daemon's environment to this type alone, so that an existing login works. Never
   * one that marks being inside an agent's session.
   */
  inherits: RegExp;
  enforces: Enforcement;
  /** Its driver ends a silent turn by itself, so the runner does not. */
  keepsOwnTime?: true;
  /** A file of the person's in which they have told the program to allow something without asking. */
  standingPermits?(env: Record<string, string>): Promise<string | undefined>;
  /** Whether the project has settings for it, which may allow or run something without asking. */
  hasProjectSettings?(place: Pick<LaunchSettings, "cwd" | "env">): boolean;
  /** The note of a denial cannot reach it during a turn. */
  missesNotes?: true;
  /** What opens a conversation in the program's own terminal interface. */
  resumeArgs?(sessionId: string): string[];
  driver: Driver;
  /** The command line and environment under which the agent asks for all it can. May throw a `RunFailure`. */
  program(settings: LaunchSettings): Program | Promise<Program>;
}
