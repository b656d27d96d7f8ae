import { delimiter, isAbsolute, join } from "node:path";
import { CATALOG } from "../catalog";
import { isFolder } from "../platform/files";
import { type Config, configFile } from "./config";
import type { Home } from "./home";

/** A relative folder would be looked up in the run's folder, where a repository could plant a program. */
function foldersOf(path = ""): string[] {
  return path.split(delimiter).filter((folder) => isAbsolute(folder));
}

/** Where `install` puts a type's package. */
export function clientFolder(home: Home, type: string): string {
  return join(home.root, "clients", type);
}

/** Keeps this terminal's PATH for the daemon, ahead of what earlier ones had. */
export async function rememberPath(home: Home): Promise<void> {
  // npm scripts and npx add folders that belong to one project.
  const own = foldersOf(process.env.PATH).filter((folder) => !folder.includes("node_modules"));
  await configFile(home).update((config) => {
    config.searchPath = [...new Set([...own, ...config.searchPath])].filter(isFolder);
  });
}

/** The PATH of agents. The owner's own copy of a CLI comes before one that the connector installed. */
export function agentPath(home: Home, config: Config, callerPath?: string): string {
  const installed = CATALOG.map(({ type }) => join(clientFolder(home, type), "node_modules", ".bin")).filter(isFolder);
  const folders = [...foldersOf(callerPath), ...config.searchPath, ...foldersOf(process.env.PATH), ...installed];
  return [...new Set(folders)].join(delimiter);
}
