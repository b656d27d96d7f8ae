import type { Driver, Program } from "../drivers/session";

export interface LaunchSettings {
  /** The allow-listed environment with the owner's variables for this agent on top. */
  env: Record<string, string>;
  /** The owner's command line, already split, for types that run any program. */
  command?: string[];
  /** A private folder for this type's generated files. The person's own configuration is never written. */
  stateDir: string;
}

export interface CatalogEntry {
  type: string;
  title: string;
  /** The program to look for on PATH. Absent for types that take the owner's `--command`. */
  bin?: string;
  driver: Driver;
  /** The command line and environment under which the agent asks before every tool call. */
  program(settings: LaunchSettings): Promise<Program>;
}
