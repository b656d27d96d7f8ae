import { AutopilotTask } from "@muster/connector/protocol";
import * as z from "zod";
import { Id, Limit } from "../../trpc/inputs";
import { ChartQuery, UsageQuery } from "../usage/schema";

export const AutopilotRef = z.object({ autopilotId: Id });

export const RoundQuery = AutopilotRef.extend({ cursor: z.int32().nullish(), limit: Limit.max(100).default(20) });
export type RoundQuery = z.infer<typeof RoundQuery>;

export const TrendQuery = AutopilotRef.extend({
  days: UsageQuery.shape.days,
  utcOffsetMinutes: ChartQuery.shape.utcOffsetMinutes,
});
export type TrendQuery = z.infer<typeof TrendQuery>;

export const DigestQuery = AutopilotRef.extend({ limit: Limit.max(100).default(7) });
export type DigestQuery = z.infer<typeof DigestQuery>;

export const NewTask = AutopilotRef.extend({ task: AutopilotTask });
export type NewTask = z.infer<typeof NewTask>;

/** A held round is pushed or dropped only by naming its pause, so that none is settled unseen. */
export const Resumption = AutopilotRef.extend({
  held: z.object({ pauseId: Id, decision: z.enum(["accept", "drop"]) }).optional(),
});
export type Resumption = z.infer<typeof Resumption>;
