import { AgentName, line, RUN_KINDS, RUN_STATUSES, RunOptions } from "@muster/connector/protocol";
import * as z from "zod";
import { Id, InWorkspace, Limit, NewId, Prose, TimeCursor } from "../../trpc/inputs";

export const RunRef = z.object({ runId: Id });

export const NewRun = InWorkspace.extend({
  ...RunOptions.shape,
  id: NewId,
  /** A `think` is answered with every tool denied. */
  kind: z.enum(["job", "think"]).default("job"),
  /** A name, as in a mention, or an id. By default the caller's own first agent, else the first shared with them. */
  agent: AgentName.optional(),
  prompt: Prose,
  /** Agents on the same device that take over, in this order. */
  fallback: z.array(AgentName).max(20).optional(),
  projectId: Id.optional(),
  /** The name of a project on the agent's device, in place of `projectId`. */
  project: line(255).optional(),
  /** The thread that shows the run and gets its answer. The agent is shown none of its history. */
  threadId: Id.optional(),
});
export type NewRun = z.infer<typeof NewRun>;

export const Retry = RunRef.extend({ id: NewId });
export type Retry = z.infer<typeof Retry>;

export const RunSharing = RunRef.extend({ shared: z.boolean() });
export type RunSharing = z.infer<typeof RunSharing>;

export const RunFilter = InWorkspace.extend({
  status: z.array(z.enum(RUN_STATUSES)).optional(),
  kind: z.enum(RUN_KINDS).optional(),
  agentId: Id.optional(),
  deviceId: Id.optional(),
  requesterId: Id.optional(),
  threadId: Id.optional(),
  since: z.iso.datetime({ offset: true }).optional(),
});
export type RunFilter = z.infer<typeof RunFilter>;

export const RunQuery = RunFilter.extend({ cursor: TimeCursor.nullish(), limit: Limit.default(50) });
export type RunQuery = z.infer<typeof RunQuery>;

export const EventQuery = RunRef.extend({
  afterSeq: z.int32().nonnegative().default(0),
  /** With false, a `diff` event has only its first few files, and no patch. */
  patches: z.boolean().default(true),
});
export type EventQuery = z.infer<typeof EventQuery>;
