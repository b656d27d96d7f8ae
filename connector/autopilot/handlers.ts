import { once } from "node:events";
import type { AUTOPILOT_CALLS, AutopilotStatus, CallHandlers } from "../protocol";
import { ConnectorError } from "../state/errors";
import type { Autopilot } from "./autopilot";
import type { AUTOPILOT_LOCAL_CALLS } from "./calls";
import { Folder } from "./config/folder";
import { examine } from "./doctor";
import { readInputs } from "./inputs";
import { launch } from "./launch";
import type { AutopilotRegistry } from "./registry";

/** What the `autopilot` commands ask of the daemon. */
export function terminalHandlers(registry: AutopilotRegistry): CallHandlers<typeof AUTOPILOT_LOCAL_CALLS> {
  /** Those that a terminal is following. */
  const attended = new Set<Autopilot>();
  return {
    listAutopilots: () =>
      registry.list().map(({ status, state, folder }) => ({ status, lastReport: state.lastReport, path: folder.path })),
    launchAutopilot: (wanted) => {
      const autopilot = registry.autopilotFor(wanted.config);
      if (attended.has(autopilot)) throw new ConnectorError("conflict", "Another terminal already runs this folder.");
      launch(autopilot, wanted);
      return autopilot.view;
    },
    attendAutopilot: async ({ config }, hungUp) => {
      const autopilot = registry.autopilotFor(config);
      const { terminal } = autopilot;
      attended.add(autopilot);
      if (hungUp && !hungUp.aborted) await once(hungUp, "abort");
      attended.delete(autopilot);
      terminal?.close();
      return null;
    },
    watchAutopilot: async ({ config, version }, signal) => {
      const autopilot = registry.autopilotFor(config);
      if (autopilot.view.version === version) await once(autopilot, "change", { signal }).catch(() => undefined);
      return autopilot.view;
    },
    endAutopilotTurn: ({ config, started }) => {
      registry.autopilotFor(config).terminal?.end(started);
      return null;
    },
    haltAutopilot: async ({ config }) => {
      const autopilot = registry.autopilotFor(config);
      await autopilot.pause();
      return autopilot.view;
    },
    continueAutopilot: ({ config, decision, ambient }) => {
      const autopilot = registry.autopilotFor(config);
      autopilot.ambient = { ...ambient, token: ambient.token ?? autopilot.ambient?.token };
      autopilot.resume(decision);
      return autopilot.view;
    },
    examineAutopilot: ({ config, choices, ambient }, hungUp = new AbortController().signal) =>
      examine(registry.services, readInputs(new Folder(config), choices, ambient), hungUp),
  };
}

/** What the device's owner can do from one workspace. */
export function workspaceHandlers(registry: AutopilotRegistry, deviceId: string): CallHandlers<typeof AUTOPILOT_CALLS> {
  const on = async (id: string, act: (autopilot: Autopilot) => void | Promise<void>): Promise<AutopilotStatus> => {
    const autopilot = registry.boundTo(deviceId).find(({ state }) => state.id === id);
    if (!autopilot) throw new ConnectorError("not_found", "The device no longer has that autopilot.");
    await act(autopilot);
    return registry.shown(autopilot);
  };
  return {
    setAutopilotTask: ({ id, task }) =>
      on(id, async (autopilot) => {
        await autopilot.folder.setTask(task);
        autopilot.changed();
      }),
    runAutopilotNow: ({ id }) => on(id, (autopilot) => autopilot.runNow()),
    pauseAutopilot: ({ id }) =>
      on(id, (autopilot) => void autopilot.pause().catch((error: unknown) => autopilot.emit("trouble", error))),
    resumeAutopilot: ({ id, accept }) =>
      on(id, (autopilot) => {
        if (accept && accept !== autopilot.state.pause?.id) throw new ConnectorError("conflict", "That hold is over.");
        autopilot.resume(accept ? "accept" : undefined);
      }),
  };
}
