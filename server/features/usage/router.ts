import { personProcedure, router } from "../../trpc/procedures";
import { chartRuns } from "./run-chart";
import { ChartQuery, UsageQuery } from "./schema";
import { summarizeUsage } from "./summary";

export const usageRouter = router({
  summary: personProcedure.input(UsageQuery).query(({ ctx, input }) => summarizeUsage(ctx, input)),
  ofRuns: personProcedure.input(ChartQuery).query(({ ctx, input }) => chartRuns(ctx, input)),
});
