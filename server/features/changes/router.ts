import { personProcedure, router } from "../../trpc/procedures";
import { RunRef } from "../runs/schema";
import { commitChanges, openPullRequest, pushChanges, revertRun } from "./acting";
import { requestCheck } from "./checks";
import { sendFollowUp } from "./follow-up";
import { getChange, getDiff, getState, listReviews } from "./reading";
import { CheckRequest, Commit, FollowUp, PullRequest, Push } from "./schema";

export const changesRouter = router({
  get: personProcedure.input(RunRef).query(({ ctx, input }) => getChange(ctx, input.runId)),
  diff: personProcedure.input(RunRef).query(({ ctx, input }) => getDiff(ctx, input.runId)),
  state: personProcedure.input(RunRef).query(({ ctx, input }) => getState(ctx, input.runId)),
  reviews: personProcedure.input(RunRef).query(({ ctx, input }) => listReviews(ctx, input.runId)),
  followUp: personProcedure.input(FollowUp).mutation(({ ctx, input }) => sendFollowUp(ctx, input)),
  check: personProcedure.input(CheckRequest).mutation(({ ctx, input }) => requestCheck(ctx, input)),
  commit: personProcedure.input(Commit).mutation(({ ctx, input }) => commitChanges(ctx, input)),
  push: personProcedure.input(Push).mutation(({ ctx, input }) => pushChanges(ctx, input)),
  openPullRequest: personProcedure.input(PullRequest).mutation(({ ctx, input }) => openPullRequest(ctx, input)),
  revert: personProcedure.input(RunRef).mutation(({ ctx, input }) => revertRun(ctx, input.runId)),
});
