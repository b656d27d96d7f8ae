/** An agent's reply in a thread or job outside one, a bare model call, a project's check, a script, an autopilot round. */
export const RUN_KINDS = ["reply", "job", "think", "check", "workflow", "round"] as const;
export type RunKind = (typeof RUN_KINDS)[number];
