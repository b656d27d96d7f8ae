/**
 * An agent's reply in a thread or job outside one, a bare model call, a project's check, a script, an autopilot round,
 * a piece of a script's own code.
 */
export const RUN_KINDS = ["reply", "job", "think", "check", "workflow", "round", "step"] as const;
export type RunKind = (typeof RUN_KINDS)[number];

/** These call no model themselves, so they have no usage to report. Their children may. */
export const MODELLESS_KINDS: readonly RunKind[] = ["check", "workflow", "round", "step"];
