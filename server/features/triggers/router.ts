import * as z from "zod";
import { InWorkspace } from "../../trpc/inputs";
import { personProcedure, router } from "../../trpc/procedures";
import { rotateHook, runNow } from "./calls";
import { createTrigger } from "./creating";
import { inWords, timesAfter } from "./cron";
import { grantPreset } from "./grants";
import { deleteTrigger, setTriggerPaused, updateTrigger } from "./managing";
import { listFirings, listTriggers } from "./reading";
import { FiringQuery, Grant, ManualFiring, NewTrigger, ScheduleInput, TriggerChange, TriggerRef } from "./schema";

export const triggersRouter = router({
  list: personProcedure.input(InWorkspace).query(({ ctx, input }) => listTriggers(ctx, input.workspace)),
  firings: personProcedure.input(FiringQuery).query(({ ctx, input }) => listFirings(ctx, input)),
  explain: personProcedure
    .input(ScheduleInput)
    .query(({ input }) => ({ ...input, words: inWords(input.cron), next: timesAfter(input, new Date(), 3) })),
  create: personProcedure.input(NewTrigger).mutation(({ ctx, input }) => createTrigger(ctx, input, ctx.origin)),
  update: personProcedure.input(TriggerChange).mutation(({ ctx, input }) => updateTrigger(ctx, input)),
  setPaused: personProcedure
    .input(TriggerRef.extend({ paused: z.boolean() }))
    .mutation(({ ctx, input }) => setTriggerPaused(ctx, input.triggerId, input.paused)),
  grant: personProcedure.input(Grant).mutation(({ ctx, input }) => grantPreset(ctx, input)),
  rotate: personProcedure.input(TriggerRef).mutation(({ ctx, input }) => rotateHook(ctx, input.triggerId, ctx.origin)),
  run: personProcedure.input(ManualFiring).mutation(({ ctx, input }) => runNow(ctx, input)),
  delete: personProcedure.input(TriggerRef).mutation(({ ctx, input }) => deleteTrigger(ctx, input.triggerId)),
});
