import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isWithin } from "../policy/paths";
import { ConnectorError } from "./errors";

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function holdsHome(realFolder: string): boolean {
  return isFolder(homedir()) && isWithin(realFolder, realpathSync.native(homedir()));
}

/** The real path of a folder that may be a run's root. Reads there pass unasked, so the home folder may not. */
export function workFolder(path: string): string {
  if (!isFolder(path)) throw new ConnectorError("not_found", `${path} is not a folder. Create it, or name another.`);
  const real = realpathSync.native(path);
  if (holdsHome(real)) {
    throw new ConnectorError("usage", `Agents would read all of your home folder in ${real}. Name a folder within it.`);
  }
  return real;
}
