import { appendFileSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { readText } from "../platform/files";
import { parseLine } from "../platform/json-lines";
import { GATE_TITLES, type Pause, ROUND_STATUSES, RoundAttempt } from "../protocol";
import { Report } from "./audit/report";
import type { Folder } from "./config/folder";
import { timeOf } from "./wording";

export const TIMELINE = "events.jsonl";
const REPORTS = "round_reports.jsonl";
const PAUSED = "PAUSED_REASON.txt";

export const TimelineEvent = z.object({
  at: z.string(),
  event: z.string(),
  round_id: z.int().optional(),
  message: z.string(),
});
export type TimelineEvent = z.infer<typeof TimelineEvent>;

/** A round that goes on after a hold or a pause gets a further line, which replaces the first. */
export const RoundReport = z.object({
  round_id: z.int(),
  status: z.enum(ROUND_STATUSES),
  tool_used: z.string().nullable(),
  audit_result: z.enum(["passed", "failed", "held", "not_run"]),
  commit_status: z.enum(["pushed", "not_pushed", "none"]),
  commit_hash: z.string().nullable(),
  message: z.string(),
  run_id: z.uuid(),
  started_at: z.string(),
  ended_at: z.string(),
  test_pass_rate: z.number().nullable(),
  tokens: z.int(),
  cost_usd: z.number().nullable(),
  report: Report.nullable(),
  attempts: z.array(RoundAttempt),
});
export type RoundReport = z.infer<typeof RoundReport>;

/** Not so for a round that met only quota, an unreachable remote or the like. */
export function wasAudited({ attempts }: RoundReport): boolean {
  return attempts.some(({ result }) => result !== "unable");
}

/** Each round's last word, oldest first. */
export function readReports(logDir: string): RoundReport[] {
  const rows = readText(join(logDir, REPORTS))
    .split("\n")
    .flatMap((line) => parseLine(RoundReport, line) ?? []);
  return [...new Map(rows.map((row) => [row.round_id, row])).values()];
}

export function readPauseReason(logDir: string): string | undefined {
  return readText(join(logDir, PAUSED)).trim() || undefined;
}

export function logEvent(folder: Folder, event: Omit<TimelineEvent, "at">): void {
  appendFileSync(folder.log(TIMELINE), `${JSON.stringify({ at: new Date().toISOString(), ...event })}\n`);
}

/** For a terminal. It is no part of the reason, beside which the browser has its buttons. */
export function wayOutOf({ cause, resumesAt }: Pause): string {
  const resume = "agent-connector autopilot resume";
  if (resumesAt) return `It resumes by itself at ${timeOf(resumesAt)}.`;
  return cause === "held" ? `To accept the work: ${resume} --accept\nTo drop it: ${resume}` : `To go on: ${resume}`;
}

export function logPause(folder: Folder, pause: Pause | undefined): void {
  if (pause) writeFileSync(folder.log(PAUSED), `${pause.reason}\n${wayOutOf(pause)}\n`);
  else rmSync(folder.log(PAUSED), { force: true });
}

function asMarkdown(row: RoundReport): string {
  const facts = {
    Status: row.status,
    CLI: row.tool_used,
    Audit: row.audit_result,
    "Measured pass rate": row.test_pass_rate === null ? null : `${row.test_pass_rate}%`,
    Commit: row.commit_hash,
    Change: row.report?.core_optimization,
    Value: row.report?.iteration_value,
    Tests: row.report?.test_summary,
  };
  const attempts = row.attempts.flatMap(({ cli, result, summary, gates }, index) => [
    `\n## Attempt ${index + 1}: ${cli}, ${result}\n\n${summary}\n`,
    ...gates.map((gate) => `- **${gate.result}** ${GATE_TITLES[gate.name]}. ${gate.detail}`.trim()),
  ]);
  const list = Object.entries(facts).flatMap(([name, value]) => (value ? `- ${name}: ${value}` : []));
  return [`# Round ${row.round_id}\n\n${row.message}\n`, ...list, ...attempts, ""].join("\n");
}

/** May be repeated, as it is after a crash. */
export function logReport(folder: Folder, row: RoundReport): void {
  const earlier = readText(folder.log(REPORTS));
  if (earlier.split("\n").some((line) => line.includes(row.run_id) && parseLine(RoundReport, line))) return;
  const first = folder.log("first_round_report.md");
  if (row.round_id === 1 || !existsSync(first)) writeFileSync(first, asMarkdown(row));
  const afterTornLine = earlier === "" || earlier.endsWith("\n") ? "" : "\n";
  appendFileSync(folder.log(REPORTS), `${afterTornLine}${JSON.stringify(row)}\n`);
}
