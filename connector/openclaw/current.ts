import type { Block, ToolEvent } from "./host";

export interface TurnHooks {
  hooked(): void;
  permit(event: ToolEvent): Promise<Block>;
  finish(event: ToolEvent): void;
}

/** As long as a timer can run: an approval may take a day, and a turn longer. */
export const NO_TIMEOUT_MS = 2_000_000_000;

const KEY = Symbol.for("muster.openclaw");
const shared: typeof globalThis & { [KEY]?: { turn?: TurnHooks } } = globalThis;

shared[KEY] ??= {};

/** OpenClaw loads a plugin afresh for a run, so the command and the hooks share no module. */
export const current = shared[KEY];
