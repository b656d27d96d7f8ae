import { InWorkspace } from "../../trpc/inputs";
import { personProcedure, router } from "../../trpc/procedures";
import { RunRef } from "../runs/schema";
import { pause, resume, runNow, setTask } from "./control";
import { listDigests } from "./digest";
import { getAutopilot, getRound, listAutopilots, listRounds } from "./reading";
import { AutopilotRef, DigestQuery, NewTask, Resumption, RoundQuery, TrendQuery } from "./schema";
import { trendOf } from "./trend";

export const autopilotsRouter = router({
  list: personProcedure.input(InWorkspace).query(({ ctx, input }) => listAutopilots(ctx, input.workspace)),
  get: personProcedure.input(AutopilotRef).query(({ ctx, input }) => getAutopilot(ctx, input.autopilotId)),
  rounds: personProcedure.input(RoundQuery).query(({ ctx, input }) => listRounds(ctx, input)),
  round: personProcedure.input(RunRef).query(({ ctx, input }) => getRound(ctx, input.runId)),
  trend: personProcedure.input(TrendQuery).query(({ ctx, input }) => trendOf(ctx, input)),
  digests: personProcedure.input(DigestQuery).query(({ ctx, input }) => listDigests(ctx, input)),
  setTask: personProcedure.input(NewTask).mutation(({ ctx, input }) => setTask(ctx, input)),
  run: personProcedure.input(AutopilotRef).mutation(({ ctx, input }) => runNow(ctx, input.autopilotId)),
  pause: personProcedure.input(AutopilotRef).mutation(({ ctx, input }) => pause(ctx, input.autopilotId)),
  resume: personProcedure.input(Resumption).mutation(({ ctx, input }) => resume(ctx, input)),
});
