import { mkdirSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import { packageFile } from "../platform/paths";
import { ConnectorError } from "./errors";

export const CLI_PATH = packageFile("bin/agent-connector.js");

/** Set for agents. It names their run to the daemon, for as long as a turn lasts. */
export const RUN_VARIABLE = "MUSTER_RUN";

export function refuseInsideRun(): void {
  if (!process.env[RUN_VARIABLE]) return;
  throw new ConnectorError(
    "refused",
    "An agent cannot change the connector. Its owner can, in a terminal of their own.",
  );
}

/** The connector's folder. Everything in it is for its owner alone. */
export class Home {
  readonly root: string;

  constructor(root = process.env.AGENT_CONNECTOR_HOME?.trim() ?? "") {
    this.root = root === "" ? envPaths("agent-connector", { suffix: "" }).data : resolve(root);
  }

  /** A folder within, created if need be. */
  folder(...names: string[]): string {
    const path = join(this.root, ...names);
    mkdirSync(path, { recursive: true, mode: 0o700 });
    return path;
  }

  file(name: string): string {
    return join(this.folder(), name);
  }

  /** What people have shared with agents, by thread. A real path, as the policy compares those. */
  get filesFolder(): string {
    return realpathSync.native(this.folder("files"));
  }

  get logFile(): string {
    return join(this.folder("logs"), "daemon.log");
  }
}
