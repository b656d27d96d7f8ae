import { InWorkspace } from "../../trpc/inputs";
import { personProcedure, router } from "../../trpc/procedures";
import { Decision, Replies } from "./schema";
import { answerQuestion, decideApproval, listPending } from "./service";

export const approvalsRouter = router({
  list: personProcedure.input(InWorkspace).query(({ ctx, input }) => listPending(ctx, "approval", input.workspace)),
  decide: personProcedure.input(Decision).mutation(({ ctx, input }) => decideApproval(ctx, input)),
});

export const questionsRouter = router({
  list: personProcedure.input(InWorkspace).query(({ ctx, input }) => listPending(ctx, "question", input.workspace)),
  answer: personProcedure.input(Replies).mutation(({ ctx, input }) => answerQuestion(ctx, input)),
});
