import { InWorkspace } from "../../trpc/inputs";
import { personProcedure, router } from "../../trpc/procedures";
import { setApprovers } from "./approvers";
import { listPending } from "./pending";
import { Approvers, Decision, Replies } from "./schema";
import { answerQuestion, decideApproval } from "./service";

export const approvalsRouter = router({
  list: personProcedure.input(InWorkspace).query(({ ctx, input }) => listPending(ctx, "approval", input.workspace)),
  decide: personProcedure.input(Decision).mutation(({ ctx, input }) => decideApproval(ctx, input)),
  setApprovers: personProcedure.input(Approvers).mutation(({ ctx, input }) => setApprovers(ctx, input)),
});

export const questionsRouter = router({
  list: personProcedure.input(InWorkspace).query(({ ctx, input }) => listPending(ctx, "question", input.workspace)),
  answer: personProcedure.input(Replies).mutation(({ ctx, input }) => answerQuestion(ctx, input)),
});
