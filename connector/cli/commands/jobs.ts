import ms from "ms";
import { ensureDaemon } from "../../daemon/launch";
import { cancelAndWait } from "../../jobs/cancel";
import type { Job, JobDetails, JobStatus } from "../../jobs/job";
import { JobRecords } from "../../jobs/records";
import { formatCost, gistOf } from "../../protocol";
import { ConnectorError } from "../../state/errors";
import type { Home } from "../../state/home";
import { parseCount, parseDuration } from "../arguments";
import type { Invocation } from "../invocation";
import { printEvents } from "../job-output";
import { colors, hint, inert, mark, table } from "../terminal";

const PAINT: Record<JobStatus, (text: string) => string> = {
  queued: colors.dim,
  running: colors.cyan,
  completed: colors.green,
  failed: colors.red,
  timed_out: colors.red,
  cancelled: colors.dim,
};

const shown = (status: JobStatus): string => PAINT[status](status.replace("_", " "));
const ago = (time: string): string => `${ms(Math.max(1000, Date.now() - Date.parse(time)))} ago`;
const took = ({ durationMs }: Job): string => (durationMs === null ? "" : ms(durationMs));
const oneLine = (prompt: string): string => gistOf(inert(prompt.slice(0, 500)), 70);

/** After a crash only a new daemon can end the jobs that were running, and clear away their processes. */
async function openRecords(home: Home): Promise<JobRecords> {
  const records = new JobRecords(home);
  if (records.hasUnended) await ensureDaemon(home);
  return records;
}

export async function list({
  home,
  terminal,
  options,
}: Invocation<{ status?: string; limit?: string; all?: boolean }>): Promise<void> {
  const status = options.status?.trim().toLowerCase().replace(/[ -]/, "_").replace("canceled", "cancelled");
  if (status && !(status in PAINT)) {
    throw new ConnectorError("usage", `--status is one of: ${Object.keys(PAINT).join(", ")}`);
  }
  const usualLimit = options.json ? Infinity : 20;
  const limit = options.limit ? parseCount("--limit", options.limit) : usualLimit;
  const found = (await openRecords(home)).list().filter((job) => !status || job.status === status);
  const ids = new Set<string | null>(found.map(({ id }) => id));
  const matching = (options.all ?? options.json) ? found : found.filter(({ parentId }) => !ids.has(parentId));
  const folded = found.length - matching.length;
  const jobs = matching.slice(0, limit);
  const rows = jobs.map((job) => [
    job.id.slice(0, 8),
    shown(job.status),
    job.agent,
    ago(job.createdAt),
    took(job),
    oneLine(job.prompt),
  ]);
  const none = status ? "No job has that status." : `No jobs. Start one: ${hint('dispatch "..."')}`;
  terminal.result(jobs, [
    rows.length > 0 ? table(["Job", "Status", "Agent", "Created", "Took", "Prompt"], rows, { cut: true }) : none,
    ...(matching.length > limit ? [colors.dim(`${matching.length - limit} more. Raise --limit to see them.`)] : []),
    ...(folded > 0 ? [colors.dim(`These started ${folded} more. Add --all to see them.`)] : []),
  ]);
}

function describe(job: JobDetails): string[] {
  const { inputTokens, outputTokens, costUsd } = job.usage;
  const facts = [
    ["Job", job.id],
    ["Status", `${shown(job.status)}${job.exitCode === null ? "" : ` (exit code ${job.exitCode})`}`],
    ["Agent", [job.agent, ...job.handovers.map(({ to, failure }) => `${failure.reason}, then ${to}`)].join(": ")],
    ["Folder", job.cwd],
    ["Prompt", oneLine(job.prompt)],
    ["Created", `${ago(job.createdAt)}${took(job) && `, took ${took(job)}`}`],
    ["Tokens", inputTokens === null ? "unknown" : `${inputTokens} in, ${outputTokens ?? "unknown"} out`],
    ["Cost", costUsd === null ? "unknown" : formatCost(costUsd)],
    ...job.changedFiles.map((path, at) => [at === 0 ? "Changed" : "", inert(path)]),
    ...(job.failure
      ? [
          ["Why", inert(job.failure.message)],
          ["Remedy", job.failure.remedy],
        ]
      : []),
  ];
  return [
    ...facts.map(([name = "", value = ""]) => colors.dim(name.padEnd(9)) + value),
    ...(job.stdout ? ["", inert(job.stdout).trimEnd()] : []),
  ];
}

export async function get({ home, terminal, args }: Invocation): Promise<void> {
  const records = await openRecords(home);
  const job = records.details(records.find(args[0] ?? "").id);
  terminal.result(job, job ? describe(job) : []);
}

export async function logs({ home, terminal, args, options }: Invocation<{ follow?: boolean }>): Promise<void> {
  const records = await openRecords(home);
  const { id, status } = records.find(args[0] ?? "");
  const follow = options.follow ?? false;
  if (follow && status === "queued") await ensureDaemon(home);
  if (!options.json) return printEvents(home, id, follow);
  for await (const event of records.events(id, follow)) terminal.line(event);
}

export async function cancel({ home, terminal, args }: Invocation): Promise<void> {
  const records = new JobRecords(home);
  const { id } = records.find(args[0] ?? "");
  await cancelAndWait(home, id);
  const job = records.find(id);
  terminal.result(
    job,
    job.status === "cancelled"
      ? `${mark.good} Cancelled ${id.slice(0, 8)}.`
      : `The job had already ended: ${job.status}.`,
  );
}

export function cleanup({ home, terminal, options }: Invocation<{ maxAge: string }>): void {
  if (Number(options.maxAge) > 0) throw new ConnectorError("usage", "--max-age needs a unit, as in 30m, 12h or 7d.");
  const removed = new JobRecords(home).cleanUp(parseDuration("--max-age", options.maxAge));
  terminal.result({ removed }, `${mark.good} Deleted ${removed} finished ${removed === 1 ? "job" : "jobs"}.`);
}
