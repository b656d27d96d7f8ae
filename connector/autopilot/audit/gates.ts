import type { Gate, GateName } from "../../protocol";
import type { AutopilotConfig } from "../config/schema";
import { few, type FileChange, isDoc } from "./changes";
import type { Report } from "./report";
import { describeResults, type TestResults } from "./results";
import { lostTests } from "./tampering";

export interface Measurement extends TestResults {
  /** Files of the tree that the setup or the tests changed as they ran. */
  rewritten: string[];
}

export interface Evidence {
  report: Report | undefined;
  changes: FileChange[];
  /** Absent when the repository has no test command. */
  before: Measurement | undefined;
  after: Measurement | undefined;
  commandChanges: string[];
  secretFiles: string[];
  /** A person has seen this very change, and waives what would hold it. */
  isAccepted: boolean;
}

/** What is wrong, if anything. */
type Finding = string | false;

export const NO_TESTS = "There are no tests to run. Set test_command, or allow_no_tests.";

function onReport({ fallback_report: fallback }: AutopilotConfig, report: Report | undefined): Finding {
  if (report) return report.run_status === "failed" && `The agent reported a failure. ${report.test_summary}`.trim();
  return !(fallback.enabled && fallback.run_tests_on_missing_report) && "The agent gave no JSON report.";
}

function onTests(config: AutopilotConfig, { before, after, changes }: Evidence): Partial<Record<GateName, Finding>> {
  const was = before?.rate ?? null;
  const rate = after?.rate ?? null;
  const least = config.report_min_pass_rate;
  const strays = after?.rewritten.filter((path) => !before?.rewritten.includes(path)) ?? [];
  const unfit = changes.flatMap(({ path, unfit: why }) => (why ? `${path} ${why}.` : []));
  if (strays.length > 0) unfit.push(`The setup or the tests changed ${few(strays)} as they ran.`);
  return {
    pass_rate:
      !after || rate === null
        ? !config.allow_no_tests && NO_TESTS
        : rate < least && `${rate}% of the tests pass (${describeResults(after)}), and ${least}% must.`,
    no_regression: was !== null && (rate ?? 0) < was && `The pass rate fell from ${was}% to ${rate ?? 0}%.`,
    tested_tree: unfit.length > 0 && few(unfit, " "),
  };
}

/** Only the gates that the config turns on. */
function onSize(config: AutopilotConfig, changes: FileChange[]): Partial<Record<GateName, Finding>> {
  const code = changes.filter(({ path }) => !isDoc(path));
  const lines = code.reduce((sum, { additions, deletions }) => sum + additions + deletions, 0);
  const { minimum_non_doc_files_changed: leastFiles, minimum_non_doc_lines_changed: leastLines } = config;
  const tooFew = (what: string, count: number, least: number): Finding =>
    count < least && `At least ${least} ${what} must change besides docs, and ${count} did.`;
  return {
    ...(config.require_code_changes && { changes: changes.length === 0 && "No file changed." }),
    ...(config.require_non_doc_code_changes && {
      non_doc_changes: code.length === 0 && "Code must change, and docs do not count.",
    }),
    ...(leastFiles > 0 && { non_doc_files: tooFew("files", code.length, leastFiles) }),
    ...(leastLines > 0 && { non_doc_lines: tooFew("lines", lines, leastLines) }),
  };
}

/** The whole audit. The agent's word can fail a round, and never pass one. */
export function checkGates(config: AutopilotConfig, evidence: Evidence): Gate[] {
  const { report, changes, before, after, commandChanges, secretFiles, isAccepted } = evidence;
  const hasNothingLeft = report?.run_status === "finished" && changes.length === 0;
  const tests = onTests(config, evidence);
  // A run that fails may have stopped early, which is for the agent to put right.
  const results = before && after && !tests.pass_rate && !tests.no_regression ? { before, after } : undefined;
  const gates = (bad: Gate["result"], findings: Partial<Record<GateName, Finding>>): Gate[] =>
    Object.entries(findings).map(([name, detail]) => ({
      name: name as GateName,
      result: detail ? bad : "pass",
      detail: detail || "",
    }));
  return [
    ...gates("fail", {
      report: onReport(config, report),
      ...tests,
      ...(!hasNothingLeft && onSize(config, changes)),
    }),
    ...gates(isAccepted ? "accepted" : "hold", {
      tests_kept: lostTests(changes, results).join(" "),
      test_command_kept: commandChanges.length > 0 && `How the tests run was changed in ${few(commandChanges)}.`,
      no_secrets: secretFiles.length > 0 && `What looks like a secret was added to ${few(secretFiles)}.`,
    }),
  ];
}

export function verdictOf(gates: Gate[]): "passed" | "rejected" | "held" {
  if (gates.some(({ result }) => result === "hold")) return "held";
  return gates.some(({ result }) => result === "fail") ? "rejected" : "passed";
}

export function findingsOf(gates: Gate[]): string[] {
  return gates.flatMap(({ result, detail }) => (result === "fail" || result === "hold" ? detail : []));
}
