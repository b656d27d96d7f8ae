import { lstatSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { remove } from "../../platform/files";
import { findReport, type Report, REPORT_FILE } from "../audit/report";
import { describeResults } from "../audit/results";
import { type AgentResult, runAgent } from "./agent";
import type { Cli } from "./clis";
import { roundPrompt } from "./prompt";
import type { Round } from "./round";

const MAX_REPORT_BYTES = 1e6;

function writtenReport(path: string): Report | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size < MAX_REPORT_BYTES ? findReport(readFileSync(path, "utf8")) : undefined;
}

/** Has one CLI work on the task in the agent's folder, as it stands. */
export async function attempt(
  round: Round,
  cli: Cli,
  base: string,
  carried: string | undefined,
): Promise<AgentResult & { report: Report | undefined }> {
  const { settings, earlier, clone, children, tester, terminal } = round;
  const { timeouts } = settings;
  const before = await tester.baseline(base);
  const tests = before && `\`${before.command}\` (before this round: ${describeResults(before)}).`;
  const prompt = (reportsToFile: boolean): string => roundPrompt({ settings, earlier, tests, carried, reportsToFile });
  const reportFile = join(clone.work, REPORT_FILE);
  await remove(dirname(reportFile));

  const usesTerminal = terminal?.isFor(cli) === true;
  round.tell("attempt_started", `${cli.name} is at work${usesTerminal ? ", in the terminal" : ""}.`);
  const inTerminal = usesTerminal ? await terminal.runAgent(children, cli, prompt(true), clone.work) : undefined;
  if (usesTerminal && !inTerminal) {
    round.tell("terminal_failed", `${cli.name} did not start in the terminal, and runs headless.`);
  }
  const result =
    inTerminal ??
    (await runAgent(children, {
      cli,
      command: cli.command,
      prompt: prompt(false),
      cwd: clone.work,
      timeoutMs: timeouts.max_runtime_seconds * 1000,
      idleMs: timeouts.idle_seconds * 1000,
      probe: {
        afterMs: timeouts.progress_probe_after_seconds * 1000,
        waitMs: timeouts.progress_probe_wait_seconds * 1000,
      },
    }));
  round.noteUsage(result.usage);
  const report = findReport(result.said) ?? writtenReport(reportFile);
  return { ...result, report: report && round.recorder.redactor.scrub(report) };
}
