import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import writeFileAtomic from "write-file-atomic";
import type { AutopilotStatus } from "../protocol";
import { ConnectorError, messageOf } from "../state/errors";
import { Autopilot } from "./autopilot";
import { Folder } from "./config/folder";
import type { Services } from "./services";
import { readState, type State, writeState } from "./state";
import { withoutPaths } from "./status";

/** In each autopilot's folder of the connector's home: where its config is. */
const POINTER = "config-path";

interface Listener {
  log: (message: string) => void;
  /** What a workspace is told of the autopilots has changed. */
  announce: () => void;
}

/** The device's autopilots: one for each folder. */
export class AutopilotRegistry {
  private readonly autopilots = new Map<string, Autopilot>();

  constructor(
    readonly services: Services,
    private readonly listener: Listener,
  ) {}

  get secrets(): string[] {
    return [...this.autopilots.values()].flatMap(({ token }) => token ?? []);
  }

  /** Takes up what the last daemon left. */
  open(): void {
    const root = this.services.home.folder("autopilot");
    for (const id of readdirSync(root).filter((name) => existsSync(join(root, name, POINTER)))) {
      try {
        const folder = new Folder(readFileSync(join(root, id, POINTER), "utf8"));
        const state = readState(folder);
        if (state?.id === id && this.isOwn(folder, state)) this.add(folder, state).review();
      } catch (error) {
        this.listener.log(`An autopilot could not be taken up: ${messageOf(error)}`);
      }
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.autopilots.values()].map((autopilot) => autopilot.close()));
  }

  statuses(deviceId: string): AutopilotStatus[] {
    return this.boundTo(deviceId).map((autopilot) => this.shown(autopilot));
  }

  /** Without those whose folder has been deleted. */
  list(): Autopilot[] {
    return [...this.autopilots.values()].filter(({ folder }) => existsSync(folder.path));
  }

  boundTo(deviceId: string): Autopilot[] {
    return this.list().filter((autopilot) => autopilot.boundTo() === deviceId);
  }

  /** Its status as a workspace may see it. */
  shown({ status, folder }: Autopilot): AutopilotStatus {
    return withoutPaths(status, [folder.path, this.services.home.root]);
  }

  /** Not so for a folder that was copied, or that another connector has run since. */
  private isOwn(folder: Folder, { home, config }: State): boolean {
    return home === this.services.home.root && config === folder.config.path;
  }

  /** The autopilot of a config file, which is set up if need be. */
  autopilotFor(config: string): Autopilot {
    const { home } = this.services;
    const folder = new Folder(config);
    const stored = readState(folder);
    const isOwn = stored !== undefined && this.isOwn(folder, stored);
    const known = this.autopilots.get(folder.path);
    if (known && isOwn) return known;
    if (known && (known.status.runId ?? (stored && known.status.state === "waiting"))) {
      throw new ConnectorError("conflict", `This folder already runs ${known.state.config}. Pause that first.`);
    }
    void known?.close();
    const state = isOwn ? stored : this.newState(folder, stored);
    writeFileAtomic.sync(join(home.folder("autopilot", state.id), POINTER), config);
    writeState(folder, state);
    return this.add(folder, state);
  }

  private newState(folder: Folder, stored: State | undefined): State {
    const home = this.services.home.root;
    const config = folder.config.path;
    // Another config in the same folder takes over its pause and its open round.
    if (stored?.home === home && dirname(stored.config) === folder.path) return { ...stored, config, loop: "off" };
    return { version: 1, id: randomUUID(), home, config, choices: {}, loop: "off" };
  }

  private add(folder: Folder, state: State): Autopilot {
    const { log, announce } = this.listener;
    const autopilot = new Autopilot(this.services, folder, state);
    let told: AutopilotStatus | undefined;
    autopilot.on("trouble", (error) => log(`The autopilot in ${folder.path} is in trouble: ${messageOf(error)}`));
    autopilot.on("change", () => {
      const { status } = autopilot;
      if (isDeepStrictEqual(told, status)) return;
      told = status;
      announce();
    });
    autopilot.ledger.mendLogs();
    this.autopilots.set(folder.path, autopilot);
    return autopilot;
  }
}
