import { CATALOG } from "../catalog";
import { ensureDaemon, reloadDaemon, stopDaemon } from "../daemon/launch";
import { installClient, locateClient } from "../install/clients";
import { agentType, createAgent } from "../state/agents";
import { configFile } from "../state/config";
import { ConnectorError } from "../state/errors";
import { Home, refuseInsideRun } from "../state/home";
import { rememberPath } from "../state/search-path";
import { changeVariables } from "../state/variables";

export interface AgentType {
  type: string;
  title: string;
  description: string;
  /** True also for a type that needs no program. */
  installed: boolean;
  /** The variables that people set for it. */
  settings: { name: string; description: string; secret?: boolean }[];
}

export interface AgentOptions {
  name: string;
  type: string;
  /** Its own folder. A new empty one by default. */
  cwd?: string;
  /** The program and its arguments, for the types `command` and `acp`. */
  command?: string[];
  model?: string;
  instructions?: string;
  fallback?: string[];
}

/** The device's one background daemon. Both calls are safe to repeat. */
export interface DaemonHandle {
  start(): Promise<void>;
  stop(): Promise<void>;
}

/** Sets up the connector in `AGENT_CONNECTOR_HOME`, as its commands do. */
export class AgentConnector {
  private readonly home = new Home();

  getCatalog(): AgentType[] {
    const config = configFile(this.home).read();
    return CATALOG.map((entry) => {
      const { type, title, description, bin } = entry;
      return {
        type,
        title,
        description,
        installed: !bin || locateClient(this.home, config, entry) !== undefined,
        settings: [...entry.settings],
      };
    });
  }

  /** A vendor's install script runs only with `runScript: true`. Without it, the error shows the script. */
  async install(type: string, { version, runScript }: { version?: string; runScript?: boolean } = {}): Promise<void> {
    const approve = (script: string): Promise<void> =>
      runScript
        ? Promise.resolve()
        : Promise.reject(new ConnectorError("refused", `Pass runScript: true to run: ${script}`));
    await this.change(() => installClient(this.home, agentType(type), { version, approve }), { discover: true });
  }

  async addAgent(options: AgentOptions): Promise<{ name: string; type: string; cwd: string }> {
    const { name, type, cwd } = await this.change(() => createAgent(this.home, options));
    return { name, type, cwd };
  }

  /** Adds to the variables of every agent of a type. A value of undefined removes one. */
  saveAgentEnv(type: string, variables: Record<string, string | undefined>): Promise<void> {
    return this.change(() => changeVariables(this.home, { type }, variables));
  }

  createDaemon(): DaemonHandle {
    return {
      start: async () => {
        await this.change(() => rememberPath(this.home).then(() => ensureDaemon(this.home)));
      },
      stop: async () => {
        await this.change(() => stopDaemon(this.home));
      },
    };
  }

  private async change<Result>(work: () => Promise<Result>, reload?: { discover: boolean }): Promise<Result> {
    refuseInsideRun();
    const result = await work();
    await reloadDaemon(this.home, reload);
    return result;
  }
}
