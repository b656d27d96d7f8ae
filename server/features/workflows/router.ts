import { InWorkspace } from "../../trpc/inputs";
import { personProcedure, router } from "../../trpc/procedures";
import { NewWorkflowRun } from "./schema";
import { listWorkflows, startWorkflow } from "./service";

export const workflowsRouter = router({
  list: personProcedure.input(InWorkspace).query(({ ctx, input }) => listWorkflows(ctx, input.workspace)),
  start: personProcedure.input(NewWorkflowRun).mutation(({ ctx, input }) => startWorkflow(ctx, input)),
});
