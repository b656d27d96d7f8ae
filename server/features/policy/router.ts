import { InWorkspace } from "../../trpc/inputs";
import { personProcedure, router } from "../../trpc/procedures";
import { AgentRef } from "../agents/schema";
import { getAgentPolicy } from "./effective";
import { listGrants, revokeGrant } from "./grants";
import { getWorkspaceRules, setAgentRules, setWorkspaceRules } from "./levels";
import { rehearseForAgent, rehearseForWorkspace } from "./rehearsal";
import { AgentRules, GrantRef, WorkspaceRules } from "./schema";

export const policyRouter = router({
  ofWorkspace: personProcedure.input(InWorkspace).query(({ ctx, input }) => getWorkspaceRules(ctx, input.workspace)),
  setForWorkspace: personProcedure.input(WorkspaceRules).mutation(({ ctx, input }) => setWorkspaceRules(ctx, input)),
  rehearseForWorkspace: personProcedure
    .input(WorkspaceRules)
    .mutation(({ ctx, input }) => rehearseForWorkspace(ctx, input)),
  ofAgent: personProcedure.input(AgentRef).query(({ ctx, input }) => getAgentPolicy(ctx, input.agentId)),
  setForAgent: personProcedure.input(AgentRules).mutation(({ ctx, input }) => setAgentRules(ctx, input)),
  rehearseForAgent: personProcedure.input(AgentRules).mutation(({ ctx, input }) => rehearseForAgent(ctx, input)),
  grants: personProcedure.input(AgentRef).query(({ ctx, input }) => listGrants(ctx, input.agentId)),
  revokeGrant: personProcedure.input(GrantRef).mutation(({ ctx, input }) => revokeGrant(ctx, input)),
});
