import { personProcedure, router } from "../../trpc/procedures";
import { getEvidence } from "../changes/evidence";
import { cancelRun, retryRun } from "./control";
import { getRun, listRuns, readEvents } from "./reading";
import { EventQuery, NewRun, Retry, RunQuery, RunRef, RunSharing } from "./schema";
import { shareRun } from "./sharing";
import { startRun } from "./starting";
import { readTree } from "./tree";

export const runsRouter = router({
  start: personProcedure.input(NewRun).mutation(({ ctx, input }) => startRun(ctx, input)),
  retry: personProcedure.input(Retry).mutation(({ ctx, input }) => retryRun(ctx, input)),
  cancel: personProcedure.input(RunRef).mutation(({ ctx, input }) => cancelRun(ctx, input.runId)),
  share: personProcedure.input(RunSharing).mutation(({ ctx, input }) => shareRun(ctx, input)),
  list: personProcedure.input(RunQuery).query(({ ctx, input }) => listRuns(ctx, input)),
  get: personProcedure.input(RunRef).query(({ ctx, input }) => getRun(ctx, input.runId)),
  tree: personProcedure.input(RunRef).query(({ ctx, input }) => readTree(ctx, input.runId)),
  evidence: personProcedure.input(RunRef).query(({ ctx, input }) => getEvidence(ctx, input.runId)),
  events: personProcedure.input(EventQuery).query(({ ctx, input }) => readEvents(ctx, input)),
});
