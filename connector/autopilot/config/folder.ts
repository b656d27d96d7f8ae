import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isFolder } from "../../platform/files";
import { ConnectorError } from "../../state/errors";
import { JsonFile } from "../../state/json-file";
import { AutopilotConfig } from "./schema";

export const CONFIG_NAME = "autopilot.json";

/** A config whose `repo_url` works from anywhere, and which has a name. */
export type Settings = AutopilotConfig & { project_name: string };

/** To git, an address has a colon before any slash. */
export function absoluteRemote(url: string, from: string): string {
  return /^[^/\\]{2,}:/.test(url) ? url : resolve(from, url);
}

export function repositoryName(url: string): string {
  return basename(url.replace(/[/\\]*(\.git)?[/\\]*$/, "").replaceAll(":", "/")).replaceAll("%20", " ") || "project";
}

/** The folder that a person deploys an autopilot to: its config, token, state and logs. No agent works below it. */
export class Folder {
  readonly path: string;
  readonly config: JsonFile<typeof AutopilotConfig>;
  private lastGood: Settings | undefined;

  constructor(configPath: string) {
    this.path = dirname(configPath);
    this.config = new JsonFile(configPath, AutopilotConfig);
  }

  /** From what a person typed: the config file, or the folder that holds it. */
  static at(given = CONFIG_NAME): Folder {
    const path = isFolder(given) ? resolve(given, CONFIG_NAME) : resolve(given);
    if (!existsSync(path)) throw missing(path);
    return new Folder(join(realpathSync.native(dirname(path)), basename(path)));
  }

  get envFile(): string {
    return join(this.path, ".env");
  }

  /** A path within `logs/`, whose folder is created if need be. */
  log(...names: string[]): string {
    const path = join(this.path, "logs", ...names);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    return path;
  }

  settings(): Settings {
    if (!existsSync(this.config.path)) throw missing(this.config.path);
    this.lastGood = this.completed(this.config.read());
    return this.lastGood;
  }

  /** For showing the autopilot, which must go on while its config is broken. */
  lastGoodSettings(): Settings {
    try {
      return this.settings();
    } catch {
      return this.lastGood ?? this.completed(AutopilotConfig.parse({ repo_url: ".", cli_tools: [] }));
    }
  }

  async setTask(task: string): Promise<void> {
    await this.config
      .update((config) => (config.task_requirement = task))
      .catch((cause: unknown) => {
        throw new ConnectorError("config", `The device cannot change its ${CONFIG_NAME}. Correct it there.`, { cause });
      });
  }

  private completed(config: AutopilotConfig): Settings {
    const repo_url = absoluteRemote(config.repo_url, this.path);
    return { ...config, repo_url, project_name: config.project_name ?? repositoryName(repo_url) };
  }
}

function missing(path: string): ConnectorError {
  const remedy = "Name it with --config, or create it: agent-connector autopilot deploy";
  return new ConnectorError("config", `${path} does not exist. ${remedy}`);
}
