import { dirname, join, resolve } from "node:path";
import { CONFIG_NAME } from "../../../autopilot/config/folder";
import { readPauseReason, readReports } from "../../../autopilot/logs";
import { isFolder } from "../../../platform/files";
import { clip, formatCost, ROUND_STATUSES } from "../../../protocol";
import { ConnectorError } from "../../../state/errors";
import { parseCount } from "../../arguments";
import { inert, mark, table } from "../../terminal";
import { command } from "./common";

interface SummaryFlags {
  config?: string;
  logDir?: string;
  tailRounds: string;
}

export const summary = command<SummaryFlags>(({ terminal, options: { config = CONFIG_NAME, ...options } }) => {
  const logDir = resolve(options.logDir ?? join(isFolder(config) ? config : dirname(config), "logs"));
  if (!isFolder(logDir)) {
    throw new ConnectorError("config", `There are no logs in ${logDir}. Run a round, or name them with --log-dir.`);
  }
  const all = readReports(logDir);
  const rounds = all.slice(-parseCount("--tail-rounds", options.tailRounds));
  const counts = ROUND_STATUSES.map((status) => [status, all.filter((row) => row.status === status).length] as const);
  const totals = {
    rounds: all.length,
    ...Object.fromEntries(counts),
    commits: all.filter(({ commit_status }) => commit_status === "pushed").length,
    tokens: all.reduce((sum, { tokens }) => sum + tokens, 0),
    cost_usd: all.reduce((sum, { cost_usd }) => sum + (cost_usd ?? 0), 0),
  };
  const paused = readPauseReason(logDir);
  const rows = rounds.map((row) => [
    String(row.round_id),
    new Date(row.ended_at).toLocaleString("sv").slice(5, 16),
    row.status.replace("_", " "),
    row.tool_used ?? "",
    row.test_pass_rate === null ? "" : `${row.test_pass_rate}%`,
    row.commit_status === "pushed" ? (row.commit_hash?.slice(0, 8) ?? "") : "",
    clip(inert(row.message).replace(/\s+/g, " "), 200),
  ]);
  const tally = counts.flatMap(([status, count]) => (count > 0 ? `${count} ${status.replace("_", " ")}` : []));
  const spent = [
    totals.tokens > 0 ? ` ${totals.tokens.toLocaleString("en")} tokens.` : "",
    totals.cost_usd > 0 ? ` ${formatCost(totals.cost_usd)}.` : "",
  ];
  terminal.result({ totals, paused: paused ?? null, rounds }, [
    ...(rows.length > 0
      ? [table(["Round", "Ended", "Status", "CLI", "Tests", "Commit", "What"], rows, { cut: true }), ""]
      : []),
    all.length > 0 ? `In all: ${tally.join(", ")}.${spent.join("")}` : "No round has ended yet.",
    ...(paused ? [`${mark.warning} Paused. ${inert(paused)}`] : []),
  ]);
});
