import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import which from "which";
import { DAEMON_VARIABLES } from "../daemon/launch";
import { sha256 } from "../platform/digest";
import { ConnectorError } from "../state/errors";
import { CLI_PATH, Home } from "../state/home";
import { runProgram } from "./programs";
import { launchdAgent, type ServiceSpec, systemdUnit } from "./service-files";

type Step = "enable" | "start" | "disable";

interface Manager {
  program: string;
  file: string;
  render(spec: ServiceSpec): string | Promise<string>;
  steps: Record<Step, string[][]>;
}

function managerFor(name: string): Manager | undefined {
  if (process.platform === "linux") {
    const unit = `${name}.service`;
    return {
      program: "systemctl",
      file: join(process.env.XDG_CONFIG_HOME ?? join(homedir(), ".config"), "systemd", "user", unit),
      render: systemdUnit,
      steps: {
        enable: [
          ["--user", "daemon-reload"],
          ["--user", "enable", unit],
        ],
        start: [["--user", "start", unit]],
        disable: [["--user", "disable", "--now", unit]],
      },
    };
  }
  if (process.platform !== "darwin") return undefined;
  const file = join(homedir(), "Library", "LaunchAgents", `${name}.plist`);
  const domain = `gui/${String(process.getuid?.())}`;
  return {
    program: "launchctl",
    file,
    render: launchdAgent,
    steps: {
      enable: [["bootstrap", domain, file]],
      start: [["kickstart", `${domain}/${name}`]],
      disable: [["bootout", domain, file]],
    },
  };
}

/** Has the system start the daemon at login and after a crash: a systemd user unit, or a launchd agent. */
export class Service {
  private readonly name: string;
  private readonly manager: Manager | undefined;

  constructor(private readonly home: Home) {
    const suffix = home.root === new Home("").root ? "" : `-${sha256(home.root).slice(0, 8)}`;
    this.name = `agent-connector${suffix}`;
    this.manager = managerFor(this.name);
  }

  get isAvailable(): boolean {
    return this.manager !== undefined && which.sync(this.manager.program, { nothrow: true }) !== null;
  }

  get isInstalled(): boolean {
    return this.manager !== undefined && existsSync(this.manager.file);
  }

  /** Returns the file that it wrote. */
  async install(): Promise<string> {
    const { manager, name, home } = this;
    if (!manager || !this.isAvailable) {
      throw new ConnectorError(
        "refused",
        "This system has neither systemd nor launchd. Have it run at login: agent-connector up",
      );
    }
    // launchd refuses to load an agent twice.
    const isLoaded = this.isInstalled && manager.program === "launchctl";
    const spec = {
      name,
      program: [process.execPath, CLI_PATH, "up", "--foreground"],
      env: { ...DAEMON_VARIABLES, AGENT_CONNECTOR_HOME: home.root },
    };
    mkdirSync(dirname(manager.file), { recursive: true });
    writeFileSync(manager.file, await manager.render(spec));
    try {
      if (!isLoaded) await this.run("enable");
    } catch (error) {
      rmSync(manager.file);
      throw error;
    }
    return manager.file;
  }

  start(): Promise<void> {
    return this.run("start");
  }

  async uninstall(): Promise<void> {
    if (!this.manager || !this.isInstalled) return;
    await this.run("disable");
    rmSync(this.manager.file);
  }

  private async run(step: Step): Promise<void> {
    if (!this.manager) return;
    const { program, steps } = this.manager;
    for (const args of steps[step]) {
      await runProgram(`${program} could not ${step} the service.`, program, args);
    }
  }
}
