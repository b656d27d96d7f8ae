import { clip, storable } from "../../protocol";
import { describeChanges, few } from "../audit/changes";
import { findingsOf } from "../audit/gates";
import type { Settings } from "../config/folder";
import type { Candidate } from "../state";
import { type Audit, audit, showDiff } from "./audit";
import { redoNote } from "./prompt";
import type { Ending, Round } from "./round";

const MAX_REBASES = 5;
const TO_DROP = "To give it up: agent-connector autopilot resume --drop";
const CANNOT_PASS = "It also fails a gate that accepting does not waive.";

/** What the agent's folder is to hold for a further attempt, and what the agent is to be told. */
interface Rejection {
  base: string;
  tree: string;
  note: string;
}

function commitMessage(settings: Settings, { report, tests, changes }: Audit): string {
  const values: Record<string, string> = {
    project: settings.project_name,
    core: clip(storable(report.core_optimization).replace(/[\s\p{Cc}]+/gu, " "), 200),
    rate: String(tests?.rate ?? "n/a"),
    changes: describeChanges(changes),
  };
  const fill = (_whole: string, key: string): string => values[key] ?? "";
  return settings.commit_message_template.replace(/\{(project|core|rate|changes)\}/g, fill);
}

function saveCandidate(round: Round, candidate: Candidate | undefined): void {
  round.open.candidate = candidate;
  round.save();
}

/** Ends with a commit for the candidate, or with why it gets none. */
async function auditAndCommit(
  round: Round,
  candidate: Candidate,
): Promise<Ending | Rejection | Required<Candidate>["commit"]> {
  const { base, tree, cli, report } = candidate;
  const found = await audit(round, candidate);
  const findings = findingsOf(found.gates);
  round.tell(`audit_${found.verdict}`, [`The audit ${found.verdict} the work of ${cli}.`, ...findings].join(" "));
  if (found.verdict !== "passed") {
    const patch = await round.keepPatch(base, tree);
    const output = found.tests && found.tests.rate !== 100 ? found.tests.output : "";
    if (found.verdict === "rejected") return { base, tree, note: redoNote(findings, output) };
    await showDiff(round, candidate);
    const kept = patch ? [`The work is in ${patch}.`] : [];
    const failing = found.gates.some(({ result }) => result === "fail") ? [CANNOT_PASS] : [];
    return { status: "held", message: [...findings, ...kept, ...failing].join(" "), pause: { cause: "held" } };
  }
  if (found.changes.length === 0) {
    const status = report?.run_status === "finished" ? "finished" : "no_changes";
    return { status, message: found.report.core_optimization };
  }
  if (found.tests) round.tester.remember(tree, found.tests);
  const message = commitMessage(round.settings, found);
  return { hash: await round.clone.commit(base, tree, message), subject: message.split("\n")[0] ?? "" };
}

async function rebase(round: Round, candidate: Candidate, tip: string): Promise<Candidate | Ending | Rejection> {
  const { clone, open, settings } = round;
  const { tree, conflicts } = await clone.rebase(candidate.base, candidate.tree, tip);
  const moved = `${settings.branch} moved meanwhile`;
  const last = open.record.attempts.at(-1);
  if (last) last.result = conflicts.length > 0 ? "rejected" : "rebased";
  if (conflicts.length > 0) {
    const detail = `${moved}, and the work conflicts with it in ${few(conflicts)}.`;
    const gate = last?.gates.find(({ name }) => name === "tested_tree");
    if (gate) {
      gate.result = "fail";
      gate.detail = detail;
    }
    round.tell("rebase_conflict", detail);
    await round.keepPatch(candidate.base, candidate.tree);
    return { base: tip, tree: tip, note: `${detail} The folder now has the new state. Do the work again there.` };
  }
  if (tree === (await clone.treeOf(tip))) return { status: "no_changes", message: `${moved}, and has this change.` };
  round.tell("rebased", `${moved}. The work is rebased, and is checked again.`);
  return { ...candidate, base: tip, tree, commit: undefined };
}

/** Audits an agent's work and pushes it. Any step may be repeated after a crash, and none then pushes a second commit. */
export async function land(round: Round, candidate: Candidate, rebases = 0): Promise<Ending | Rejection> {
  const { clone, remote, settings, open, children } = round;
  saveCandidate(round, candidate);
  const commit = candidate.commit ?? (await auditAndCommit(round, candidate));
  if (!("hash" in commit)) {
    if ("note" in commit) saveCandidate(round, undefined);
    return commit;
  }
  saveCandidate(round, { ...candidate, commit });

  let tip = await remote.fetch();
  children.context.signal.throwIfAborted();
  let refusal: string | undefined;
  if (tip === candidate.base) {
    round.tell("push_started", `Pushing ${commit.hash.slice(0, 8)} to ${settings.branch}.`);
    refusal = await remote.push(commit.hash);
    tip = refusal === undefined ? commit.hash : await remote.fetch();
  }
  if (await clone.contains(tip, commit.hash)) {
    open.record.commit = { ...commit, branch: settings.branch };
    await showDiff(round, candidate);
    const status = candidate.report?.run_status === "finished" ? "finished" : "pushed";
    return { status, message: open.report?.core_optimization ?? commit.subject };
  }
  if (tip === candidate.base || rebases === MAX_REBASES) {
    await round.keepPatch(candidate.base, candidate.tree);
    const why = refusal ?? `${settings.branch} keeps moving.`;
    const message = `The push was refused. The commit is kept, and is pushed on resuming. ${why}\n${TO_DROP}`;
    return { status: "failed", message, pause: { cause: "push_refused" } };
  }
  const next = await rebase(round, candidate, tip);
  if ("runId" in next) return land(round, next, rebases + 1);
  saveCandidate(round, undefined);
  return next;
}
