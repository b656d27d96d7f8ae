import { homedir } from "node:os";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

/** The home folder of a process that has this environment. */
export function homeIn(env: Record<string, string | null | undefined>): string {
  return env.HOME ?? homedir();
}

export function expandHome(path: string, home = homedir()): string {
  return path.replace(/^~(?=$|[\\/])/, () => home);
}

/** A folder and those above it, nearest first. */
export function upFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...upFrom(dirname(folder))];
}

/** A file of the connector's package. Right from source and from the bundle, which both lie one folder below its root. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}
