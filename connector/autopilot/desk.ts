import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import writeFileAtomic from "write-file-atomic";
import type { AUTOPILOT_CALLS, AutopilotStatus, CallHandlers } from "../protocol";
import { ConnectorError, messageOf } from "../state/errors";
import type { AUTOPILOT_LOCAL_CALLS } from "./calls";
import { Folder } from "./config/folder";
import { examine } from "./doctor";
import { launch } from "./launch";
import { Pilot } from "./pilot";
import type { Services } from "./round/crew";
import { readState, type State, writeState } from "./state";
import { withoutPaths } from "./status";
import { charterFor } from "./workshop";

/** In each autopilot's folder of the connector's home: where its config is. */
const POINTER = "config-path";

interface Listener {
  log: (message: string) => void;
  /** What a workspace is told of the autopilots has changed. */
  announce: () => void;
}

/** The device's autopilots: one for each folder. */
export class AutopilotDesk {
  private readonly pilots = new Map<string, Pilot>();
  private readonly attended = new Set<Pilot>();

  readonly handlers: CallHandlers<typeof AUTOPILOT_LOCAL_CALLS> = {
    launchAutopilot: (wanted) => {
      const pilot = this.pilotFor(wanted.config);
      if (this.attended.has(pilot)) throw new ConnectorError("conflict", "Another terminal already runs this folder.");
      launch(pilot, wanted);
      return pilot.sighting;
    },
    attendAutopilot: async ({ config }, hungUp) => {
      const pilot = this.pilotFor(config);
      const { terminal } = pilot;
      this.attended.add(pilot);
      if (hungUp && !hungUp.aborted) await once(hungUp, "abort");
      this.attended.delete(pilot);
      terminal?.close();
      return null;
    },
    watchAutopilot: async ({ config, version }, signal) => {
      const pilot = this.pilotFor(config);
      if (pilot.sighting.version === version) await once(pilot, "change", { signal }).catch(() => undefined);
      return pilot.sighting;
    },
    endAutopilotTurn: ({ config, started }) => {
      this.pilotFor(config).terminal?.end(started);
      return null;
    },
    haltAutopilot: async ({ config }) => {
      const pilot = this.pilotFor(config);
      await pilot.pause();
      return pilot.sighting;
    },
    continueAutopilot: ({ config, accept, ambient }) => {
      const pilot = this.pilotFor(config);
      pilot.ambient = { ...ambient, token: ambient.token ?? pilot.ambient?.token };
      pilot.resume(accept);
      return pilot.sighting;
    },
    examineAutopilot: ({ config, choices, ambient }, hungUp = new AbortController().signal) =>
      examine(this.services, charterFor(new Folder(config), choices, ambient), hungUp),
  };

  constructor(
    private readonly services: Services,
    private readonly listener: Listener,
  ) {}

  get secrets(): string[] {
    return [...this.pilots.values()].flatMap(({ token }) => token ?? []);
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
    await Promise.all([...this.pilots.values()].map((pilot) => pilot.close()));
  }

  statuses(deviceId: string): AutopilotStatus[] {
    return this.boundTo(deviceId).map((pilot) => this.shown(pilot));
  }

  /** What the device's owner can do from one workspace. */
  controls(deviceId: string): CallHandlers<typeof AUTOPILOT_CALLS> {
    const on = async (id: string, act: (pilot: Pilot) => void | Promise<void>): Promise<AutopilotStatus> => {
      const pilot = this.boundTo(deviceId).find(({ state }) => state.id === id);
      if (!pilot) throw new ConnectorError("not_found", "The device no longer has that autopilot.");
      await act(pilot);
      return this.shown(pilot);
    };
    return {
      setAutopilotTask: ({ id, task }) =>
        on(id, async (pilot) => {
          await pilot.folder.setTask(task);
          pilot.changed();
        }),
      runAutopilotNow: ({ id }) => on(id, (pilot) => pilot.runNow()),
      pauseAutopilot: ({ id }) =>
        on(id, (pilot) => void pilot.pause().catch((error: unknown) => pilot.emit("trouble", error))),
      resumeAutopilot: ({ id, accept }) =>
        on(id, (pilot) => {
          if (accept && accept !== pilot.state.pause?.id) throw new ConnectorError("conflict", "That hold is over.");
          pilot.resume(accept !== undefined);
        }),
    };
  }

  private boundTo(deviceId: string): Pilot[] {
    return [...this.pilots.values()].filter((pilot) => pilot.boundTo() === deviceId && existsSync(pilot.folder.path));
  }

  private shown({ status, folder }: Pilot): AutopilotStatus {
    return withoutPaths(status, [folder.path, this.services.home.root]);
  }

  /** Not so for a folder that was copied, or that another connector has run since. */
  private isOwn(folder: Folder, { home, config }: State): boolean {
    return home === this.services.home.root && config === folder.config.path;
  }

  private pilotFor(config: string): Pilot {
    const { home } = this.services;
    const folder = new Folder(config);
    const stored = readState(folder);
    const isOwn = stored !== undefined && this.isOwn(folder, stored);
    const known = this.pilots.get(folder.path);
    if (known && isOwn) return known;
    if (known && (known.status.runId ?? (stored && known.status.state === "waiting"))) {
      throw new ConnectorError("conflict", `This folder already runs ${known.state.config}. Pause that first.`);
    }
    void known?.close();
    const fresh: State = { version: 1, id: randomUUID(), home: home.root, config, choices: {}, loop: "off" };
    // Another config in the same folder takes over its pause and its open round.
    const isSibling = stored?.home === home.root && dirname(stored.config) === folder.path;
    const state: State = isOwn ? stored : isSibling ? { ...stored, config, loop: "off" } : fresh;
    writeFileAtomic.sync(join(home.folder("autopilot", state.id), POINTER), config);
    writeState(folder, state);
    return this.add(folder, state);
  }

  private add(folder: Folder, state: State): Pilot {
    const { log, announce } = this.listener;
    const pilot = new Pilot(this.services, folder, state);
    let told: AutopilotStatus | undefined;
    pilot.on("trouble", (error) => log(`The autopilot in ${folder.path} is in trouble: ${messageOf(error)}`));
    pilot.on("change", () => {
      if (!isDeepStrictEqual(told, (told = pilot.status))) announce();
    });
    pilot.ledger.mendLogs();
    this.pilots.set(folder.path, pilot);
    return pilot;
  }
}
