import * as z from "zod";
import { Id, InWorkspace } from "../../trpc/inputs";
import { RunFilter } from "../runs/schema";

export const UsageQuery = InWorkspace.extend({
  days: z.int().min(1).max(366).default(30),
  agentId: Id.optional(),
  requesterId: Id.optional(),
});
export type UsageQuery = z.infer<typeof UsageQuery>;

export const ChartQuery = RunFilter.extend({
  /** How far the reader's clock is ahead of UTC, so that steps begin at their full hours and midnights. */
  utcOffsetMinutes: z.int().min(-1440).max(1440).default(0),
});
export type ChartQuery = z.infer<typeof ChartQuery>;
