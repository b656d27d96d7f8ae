import { InWorkspace } from "../../trpc/inputs";
import { personProcedure, router } from "../../trpc/procedures";
import { AgentRef, NewAgent, Permissions, Sharing } from "./schema";
import { addAgent, listAgents, removeAgent, setAgentEnabled } from "./service";
import { getSettings, setPermissions, shareAgent } from "./sharing";

export const agentsRouter = router({
  list: personProcedure.input(InWorkspace).query(({ ctx, input }) => listAgents(ctx, input.workspace)),
  add: personProcedure.input(NewAgent).mutation(({ ctx, input }) => addAgent(ctx, input)),
  remove: personProcedure.input(AgentRef).mutation(({ ctx, input }) => removeAgent(ctx, input.agentId)),
  settings: personProcedure.input(AgentRef).query(({ ctx, input }) => getSettings(ctx, input.agentId)),
  share: personProcedure.input(Sharing).mutation(({ ctx, input }) => shareAgent(ctx, input)),
  setPermissions: personProcedure.input(Permissions).mutation(({ ctx, input }) => setPermissions(ctx, input)),
  start: personProcedure.input(AgentRef).mutation(({ ctx, input }) => setAgentEnabled(ctx, input.agentId, true)),
  stop: personProcedure.input(AgentRef).mutation(({ ctx, input }) => setAgentEnabled(ctx, input.agentId, false)),
});
