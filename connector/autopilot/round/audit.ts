import { diffTrees } from "../../git/diff";
import type { Gate, RoundAttempt } from "../../protocol";
import { censorWith } from "../../runner/changes/censor";
import { describeChanges, few, type FileChange } from "../audit/changes";
import { checkGates, verdictOf } from "../audit/gates";
import type { Report } from "../audit/report";
import { describeResults } from "../audit/results";
import { filesWithSecrets } from "../audit/tampering";
import { changesToCommand } from "../audit/test-command";
import { changesIn, filesOf } from "../repository/contents";
import type { Candidate } from "../state";
import type { Round } from "./round";
import type { TestRun } from "./tester";

export interface Audit {
  verdict: ReturnType<typeof verdictOf>;
  gates: Gate[];
  changes: FileChange[];
  tests: TestRun | undefined;
  report: Report;
}

function rebuiltReport(changes: FileChange[], tests: TestRun | undefined): Report {
  return {
    run_status: "success",
    core_optimization: changes.length > 0 ? `Update ${few(changes.map(({ path }) => path))}` : "Nothing changed",
    iteration_value: `Rebuilt from the diff and the tests, as the agent gave no report. ${describeChanges(changes)}.`,
    test_summary: tests ? describeResults(tests) : "no tests ran",
  };
}

/** Tests a candidate, judges it, and records the attempt. */
export async function audit(round: Round, candidate: Candidate): Promise<Audit> {
  const { settings, clone, tester, open, recorder } = round;
  const { base, tree, cli, runId, isAccepted = false } = candidate;
  const changes = await changesIn(clone.store, base, tree);
  const before = await tester.baseline(base);
  const isTested = before !== undefined && changes.length > 0;
  if (isTested) round.tell("tests_started", `Testing ${describeChanges(changes)} with: ${before.command}`);
  const after = isTested ? await tester.measure(before.command, base, tree) : before;
  const gates = checkGates(settings, {
    report: candidate.report,
    changes,
    before,
    after,
    isAccepted,
    commandChanges: before ? await changesToCommand(before.command, await filesOf(clone.store, base), changes) : [],
    secretFiles: filesWithSecrets(changes, (text) => recorder.redactor.scrub(text)),
  });
  const verdict = verdictOf(gates);
  const rebuilt = rebuiltReport(changes, after);
  const said = candidate.report ?? rebuilt;
  const report = recorder.redactor.scrub({
    ...said,
    core_optimization: said.core_optimization || rebuilt.core_optimization,
  });
  open.report = report;
  open.record.passRateBefore = before?.rate ?? undefined;
  open.record.passRate = after?.rate ?? undefined;
  const attempt: RoundAttempt = {
    cli,
    runId,
    testRunId: after?.runId,
    result: verdict,
    summary: report.core_optimization,
    gates,
    passRate: open.record.passRate,
    claimedPassRate: report.test_pass_rate,
  };
  round.noteAttempt(attempt);
  return { verdict, gates, changes, tests: after, report };
}

/** Shows in the round's run what was pushed or is held. */
export async function showDiff({ clone, recorder, settings }: Round, { base, tree }: Candidate): Promise<void> {
  const diff = await diffTrees(clone.store, await clone.treeOf(base), tree, censorWith(recorder.redactor));
  recorder.record({ type: "diff", ...diff, branch: settings.branch, worktree: false });
}
