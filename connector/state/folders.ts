import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { isFolder } from "../platform/files";
import { isWithin } from "../policy/paths";
import { ConnectorError } from "./errors";

export function holdsHome(realPath: string): boolean {
  return isFolder(homedir()) && isWithin(realPath, realpathSync.native(homedir()));
}

export function realFolder(path: string): string {
  if (!isFolder(path)) throw new ConnectorError("not_found", `${path} is not a folder. Create it, or name another.`);
  return realpathSync.native(path);
}

/** The real path of a folder for a workspace's runs. Reads there pass unasked, so it may not be the home folder. */
export function workFolder(path: string): string {
  const real = realFolder(path);
  if (holdsHome(real)) {
    throw new ConnectorError("usage", `Agents would read all of your home folder in ${real}. Name a folder within it.`);
  }
  return real;
}
