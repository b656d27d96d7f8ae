import { InWorkspace } from "../../trpc/inputs";
import { personProcedure, router } from "../../trpc/procedures";
import { AgentRef, NewAgent } from "./schema";
import { addAgent, listAgents, setAgentEnabled } from "./service";

export const agentsRouter = router({
  list: personProcedure.input(InWorkspace).query(({ ctx, input }) => listAgents(ctx, input.workspace)),
  add: personProcedure.input(NewAgent).mutation(({ ctx, input }) => addAgent(ctx, input)),
  start: personProcedure.input(AgentRef).mutation(({ ctx, input }) => setAgentEnabled(ctx, input.agentId, true)),
  stop: personProcedure.input(AgentRef).mutation(({ ctx, input }) => setAgentEnabled(ctx, input.agentId, false)),
});
