import { line } from "@muster/connector/protocol";
import * as z from "zod";
import { Id, InWorkspace, Limit, NewId, TimeCursor } from "../../trpc/inputs";

export const ThreadRef = z.object({ threadId: Id });

export const NewThread = InWorkspace.extend({
  id: NewId,
  title: line(200),
  projectId: Id.nullable().default(null),
  private: z.boolean().default(false),
  /** Who else may read a private thread. */
  userIds: z.array(Id).max(200).default([]),
  /** An agent that answers every message. */
  agentId: Id.optional(),
}).refine((thread) => thread.private || thread.userIds.length === 0, "userIds: only a private thread has members");
export type NewThread = z.infer<typeof NewThread>;

export const DirectThread = InWorkspace.extend({ userId: Id.optional(), agentId: Id.optional() }).refine(
  ({ userId, agentId }) => (userId === undefined) !== (agentId === undefined),
  "Send either userId or agentId.",
);
export type DirectThread = z.infer<typeof DirectThread>;

export const ThreadQuery = InWorkspace.extend({
  archived: z.boolean().default(false),
  cursor: TimeCursor.nullish(),
  limit: Limit.default(100),
});
export type ThreadQuery = z.infer<typeof ThreadQuery>;

/** What is left out stays as it is. */
export const ThreadChange = ThreadRef.extend({
  title: line(200).optional(),
  projectId: Id.nullable().optional(),
  /** Null leaves it off until someone asks another person's agent. */
  worktree: z.boolean().nullable().optional(),
  archived: z.boolean().optional(),
  chainTurns: z.int().min(1).max(50).optional(),
  chainTokens: z.int32().positive().nullable().optional(),
});
export type ThreadChange = z.infer<typeof ThreadChange>;

export const ThreadPerson = ThreadRef.extend({ userId: Id });
export type ThreadPerson = z.infer<typeof ThreadPerson>;

export const ThreadAgentRef = ThreadRef.extend({ agentId: Id });
export type ThreadAgentRef = z.infer<typeof ThreadAgentRef>;

export const AgentMode = ThreadAgentRef.extend({ mode: z.enum(["mention", "all", "off"]) });
export type AgentMode = z.infer<typeof AgentMode>;

export const ReadMark = ThreadRef.extend({ seq: z.int32().nonnegative() });
export type ReadMark = z.infer<typeof ReadMark>;
