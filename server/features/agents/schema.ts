import { AgentName } from "@muster/connector/protocol";
import * as z from "zod";
import { Id } from "../../trpc/inputs";

export const NewAgent = z.object({
  deviceId: Id,
  type: AgentName,
  name: AgentName.optional(),
  projectId: Id.optional(),
});
export type NewAgent = z.infer<typeof NewAgent>;

export const AgentRef = z.object({ agentId: Id });

const Cap = z.int32().positive().nullable();

/** What is left out stays as it is. */
export const Sharing = AgentRef.extend({
  everyone: z.boolean().optional(),
  userIds: z.array(Id).max(1000).optional(),
  /** The projects of its device that others may have it work in, besides its own folder. At first, none. */
  projectIds: z.array(Id).max(1000).optional(),
});
export type Sharing = z.infer<typeof Sharing>;

export const Permissions = AgentRef.extend({
  mayReadHistory: z.boolean().optional(),
  mayPost: z.boolean().optional(),
  mayMention: z.boolean().optional(),
  mayAttach: z.boolean().optional(),
  dailyRunCap: Cap.optional(),
  dailyTokenCap: Cap.optional(),
});
export type Permissions = z.infer<typeof Permissions>;
