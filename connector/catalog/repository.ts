import { join } from "node:path";
import { RunFailure } from "../drivers/failure";
import { isFile, isFolder } from "../platform/files";
import { homeIn, upFrom } from "../platform/paths";
import type { LaunchSettings } from "./entry";

/** Those of `names` that an agent would find from its folder upwards. The ones in the home folder are the person's. */
export function projectFiles({ cwd, env }: Pick<LaunchSettings, "cwd" | "env">, names: string[]): string[] {
  const outside = upFrom(homeIn(env));
  return upFrom(cwd)
    .filter((folder) => !outside.includes(folder))
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .filter((path) => isFile(path) || isFolder(path));
}

/** For plugins of a project that an agent cannot be kept from running. */
export function refusePlugins(title: string, [found]: string[]): void {
  if (!found) return;
  const message = `${title} would run the plugins in ${found} without asking.`;
  throw new RunFailure("policy", message, "Remove them, ask another agent, or choose the preset auto with no rules.");
}
