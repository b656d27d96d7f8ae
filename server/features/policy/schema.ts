import { Rules } from "@muster/connector/protocol";
import * as z from "zod";
import { Id, InWorkspace } from "../../trpc/inputs";
import { AgentRef } from "../agents/schema";

export const WorkspaceRules = InWorkspace.extend({ policy: Rules });
export type WorkspaceRules = z.infer<typeof WorkspaceRules>;

export const AgentRules = AgentRef.extend({ policy: Rules });
export type AgentRules = z.infer<typeof AgentRules>;

export const GrantRef = AgentRef.extend({ grantId: Id });
export type GrantRef = z.infer<typeof GrantRef>;
