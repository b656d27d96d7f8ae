import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Account } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import type { FaultyProxy } from "./proxy";

/** A paired device with two scripted agents, whose daemon is a child of this process. */
export class Machine {
  readonly device = new TestDevice();
  readonly agents: string[];
  /** When its daemon was killed. */
  readonly kills: number[] = [];
  private daemon: ChildProcess | undefined;

  constructor(
    readonly name: string,
    readonly link: FaultyProxy,
  ) {
    this.agents = [`${name}-a`, `${name}-b`];
  }

  async pair(owner: Account): Promise<void> {
    await this.device.pair({ ...owner, url: `http://127.0.0.1:${this.link.port}` }, this.name);
    for (const agent of this.agents) await this.device.addScriptedAgent(agent);
    await this.device.stop();
    await this.launch();
  }

  get isUp(): boolean {
    return this.daemon?.exitCode === null && this.daemon.signalCode === null;
  }

  async launch(): Promise<void> {
    const { program, env, root } = this.device;
    const daemon = (this.daemon = spawn(process.execPath, [program, "up", "--foreground"], {
      cwd: root,
      env: { ...env, NODE_ENV: "production" },
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    }));
    await once(daemon, "disconnect");
  }

  signal(signal: NodeJS.Signals): void {
    this.daemon?.kill(signal);
  }

  async stop(signal: NodeJS.Signals): Promise<void> {
    if (!this.daemon || !this.isUp) return;
    this.daemon.kill(signal);
    await once(this.daemon, "exit");
    this.kills.push(Date.now());
  }

  /** The lines that its agents have added to a file in their folders. */
  lines(file: string): string[] {
    return this.agents
      .map((agent) => join(this.device.folder(agent), file))
      .flatMap((path) => (existsSync(path) ? readFileSync(path, "utf8").split("\n") : []));
  }
}
