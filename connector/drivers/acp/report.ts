import * as z from "zod";
import { Usage } from "../../protocol/events";

const problem = { text: z.string(), reason: z.enum(["auth", "quota", "agent_error"]) };

/** What ACP has no message for. */
export const Report = z.discriminatedUnion("type", [
  /** The connector's plugin is in place, and will ask for every call. */
  z.object({ type: z.literal("ready") }),
  /** Added to the turn's usage so far. */
  z.object({ type: z.literal("usage"), ...Usage.shape }),
  z.object({ type: z.literal("retry"), attempt: z.number(), ...problem }),
  z.object({ type: z.literal("failure"), ...problem }),
]);
export type Report = z.infer<typeof Report>;

/** The notification in which the connector's plugins report. */
export const PLUGIN_REPORTS = { method: "_muster/report", schema: Report } as const;
