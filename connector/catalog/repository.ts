import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { RunFailure } from "../drivers/failure";
import type { LaunchSettings } from "./entry";

/** A folder and those above it, nearest first. */
export function upFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...upFrom(dirname(folder))];
}

/** Those of `names` that an agent would find from its folder upwards. The ones in the home folder are the person's. */
export function projectFiles({ cwd, env }: Pick<LaunchSettings, "cwd" | "env">, names: string[]): string[] {
  const outside = upFrom(env.HOME ?? homedir());
  return upFrom(cwd)
    .filter((folder) => !outside.includes(folder))
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .filter((path) => existsSync(path) && (statSync(path).isFile() || statSync(path).isDirectory()));
}

/** For plugins of a project that an agent cannot be kept from running. */
export function refusePlugins(title: string, [found]: string[]): void {
  if (!found) return;
  const message = `${title} would run the plugins in ${found} without asking.`;
  throw new RunFailure("policy", message, "Remove them, ask another agent, or choose the preset auto with no rules.");
}
