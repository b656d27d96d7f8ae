import { existsSync, mkdirSync, rmSync } from "node:fs";
import lessThan from "semver/functions/lt";
import which from "which";
import { findClients } from "../catalog";
import type { CatalogEntry, Install } from "../catalog/entry";
import type { FoundClient } from "../protocol";
import { plainEnvironment } from "../runner/environment";
import { type Config, configFile } from "../state/config";
import { ConnectorError } from "../state/errors";
import type { Home } from "../state/home";
import { agentPath, clientFolder } from "../state/search-path";
import { runProgram } from "./programs";

export interface InstallOptions {
  version?: string;
  /** Shown a vendor's script before it runs. Throws to decline. */
  approve(script: string): Promise<void>;
}

export function locateClient(home: Home, config: Config, { bin }: CatalogEntry): string | undefined {
  return bin && (which.sync(bin, { path: agentPath(home, config, process.env.PATH), nothrow: true }) ?? undefined);
}

export function installedClients(home: Home): Promise<FoundClient[]> {
  const config = configFile(home).read();
  return findClients({ ...plainEnvironment(home, config), PATH: agentPath(home, config, process.env.PATH) });
}

function methodOf({ type, install }: CatalogEntry): Install {
  if (install) return install;
  throw new ConnectorError(
    "usage",
    `The type ${type} has nothing to install. Use it: agent-connector create NAME --type ${type}`,
  );
}

async function runScript(script: string, options: InstallOptions): Promise<void> {
  await options.approve(script);
  // Without pipefail, a download that fails would feed an empty script to the shell, and pass.
  await runProgram("The script failed.", "bash", ["-o", "pipefail", "-c", script], { interactive: true });
}

export async function installClient(home: Home, entry: CatalogEntry, options: InstallOptions): Promise<void> {
  const method = methodOf(entry);
  if (method.kind === "script") {
    if (options.version) throw new ConnectorError("usage", `${entry.title}'s script chooses the version itself.`);
    return runScript(method.command, options);
  }
  if (method.minNode && lessThan(process.versions.node, method.minNode)) {
    const problem = `${entry.title} needs Node ${method.minNode} or later, and this is Node ${process.versions.node}.`;
    throw new ConnectorError("refused", `${problem} Install a newer Node, then try again.`);
  }
  const folder = clientFolder(home, entry.type);
  const isNew = !existsSync(folder);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // With no tag, npm would quietly choose an old release that suits this Node.
  const args = [
    "install",
    "--prefix",
    folder,
    "--no-audit",
    "--no-fund",
    ...method.args,
    `${method.package}@${options.version ?? "latest"}`,
  ];
  await runProgram(`npm could not install ${method.package}.`, "npm", args, { cwd: folder }).catch((error: unknown) => {
    if (isNew) rmSync(folder, { recursive: true, force: true });
    throw error;
  });
}

/** Removes only what `installClient` put there, never the owner's own copy or a login. */
export async function uninstallClient(home: Home, entry: CatalogEntry, options: InstallOptions): Promise<void> {
  const method = methodOf(entry);
  if (method.kind === "script" && method.uninstall) return runScript(method.uninstall, options);
  const folder = clientFolder(home, entry.type);
  if (!existsSync(folder)) {
    const own = locateClient(home, configFile(home).read(), entry);
    const where = own
      ? `is at ${own}, outside the connector's folder. Remove it the way it came.`
      : "is not installed.";
    throw new ConnectorError("not_found", `${entry.title} ${where}`);
  }
  rmSync(folder, { recursive: true });
}
