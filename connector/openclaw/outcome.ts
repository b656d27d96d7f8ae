import * as z from "zod";
import type { Report } from "../drivers/acp/report";
import { reasonForStatus, reasonForText } from "../drivers/failure";

const tokens = z.int().default(0);
const Usage = z.object({
  input: tokens,
  output: tokens,
  cacheRead: tokens,
  cacheWrite: tokens,
  cost: z.object({ total: z.number() }).optional(),
});

const Result = z.object({
  payloads: z.array(z.object({ text: z.string().optional(), isError: z.boolean().optional() })).default([]),
  meta: z.object({
    agentMeta: z.object({ usage: Usage.optional() }).optional(),
    error: z.object({ message: z.string() }).optional(),
    stopReason: z.string().optional(),
    aborted: z.boolean().optional(),
  }),
});

/** An embedded run that fails sometimes throws, and sometimes returns. */
export function reportsOfResult(result: unknown): Report[] {
  const { payloads, meta } = Result.parse(result);
  const reports: Report[] = [];
  if (meta.agentMeta?.usage) {
    const { input, output, cacheRead, cacheWrite, cost } = meta.agentMeta.usage;
    // The cost is 0 for a model whose price OpenClaw does not know.
    reports.push({
      type: "usage",
      inputTokens: input + cacheRead + cacheWrite,
      outputTokens: output,
      costUsd: cost?.total || undefined,
    });
  }
  if (meta.error ?? (meta.aborted || meta.stopReason === "error")) {
    const text = meta.error?.message ?? payloads.find(({ isError }) => isError)?.text ?? "OpenClaw gave up the turn.";
    reports.push({ type: "failure", text, reason: reasonForText(text) });
  }
  return reports;
}

const Thrown = z.object({ message: z.string(), status: z.number().optional(), rawError: z.string().optional() });

export function reportsOfError(error: unknown): Report[] {
  const { message, status, rawError } = Thrown.safeParse(error).data ?? { message: String(error) };
  const text = rawError ?? message;
  return [{ type: "failure", text, reason: status ? reasonForStatus(status) : reasonForText(text) }];
}
