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
