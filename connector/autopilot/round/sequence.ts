import { existsSync } from "node:fs";
import type { Failure } from "../../protocol";
import { warrantsHandover } from "../../runner/cooldowns";
import { findingsOf, NO_TESTS } from "../audit/gates";
import { describeResults } from "../audit/results";
import { capReached, nextMidnight } from "../caps";
import { attempt } from "./attempt";
import type { Cli } from "./clis";
import { initialize, needsInit } from "./init";
import { land } from "./landing";
import type { Ending, Round } from "./round";

const CANCELLED: Failure = { reason: "interrupted", message: "Its run was cancelled.", remedy: "" };
const UNFINISHED = "Another agent began on this in the same folder and could not go on. Continue from its work.";

/** Keeps whatever an agent left in its folder and no audit has seen. */
export async function keepUnfinished({ open, clone, keepPatch }: Round): Promise<void> {
  const base = open.workingOn;
  open.workingOn = undefined;
  if (base && !open.candidate && existsSync(clone.work)) await keepPatch(base, await clone.snapshot(base));
}

/** Takes a round through its CLIs, until one's work is pushed or none is left. */
class CliSequence {
  private base = "";
  /** What the next attempt is told of those before it. */
  private carried: string | undefined;
  private isOutOfQuota = false;

  constructor(private readonly round: Round) {}

  async through(clis: Cli[]): Promise<Ending> {
    const { settings, tester, tell } = this.round;
    await this.startAfresh();
    const before = await tester.baseline(this.base);
    if (!before && !settings.allow_no_tests) return { status: "failed", message: NO_TESTS, pause: { cause: "failed" } };
    if (before) tell("baseline", `Before the round, \`${before.command}\` gives: ${describeResults(before)}.`);

    const ready = await this.initialized(clis);
    for (const [index, cli] of ready.entries()) {
      const ending = await this.giveTo(cli, ready.slice(index + 1));
      if (ending) return ending;
    }
    return this.exhausted();
  }

  private async startAfresh(): Promise<void> {
    await keepUnfinished(this.round);
    this.carried = undefined;
    await this.stage(await this.round.remote.fetch());
  }

  private async stage(base: string, tree = base): Promise<void> {
    const { clone, tester, settings } = this.round;
    this.base = base;
    await clone.checkOut(clone.work, base, tree);
    await tester.setUp(clone.work);
    if (settings.setup_command) await clone.noteSetup(base, tree);
  }

  private async initialized(clis: Cli[]): Promise<Cli[]> {
    const pending = clis.filter((cli) => needsInit(this.round, cli));
    const failed = new Set<Cli>();
    for (const cli of pending) {
      const trouble = await initialize(this.round, cli);
      if (!trouble) continue;
      failed.add(cli);
      this.giveUp(cli, trouble.failure, trouble.runId);
    }
    // Nothing that an init did is the round's work.
    if (pending.length > 0) await this.stage(this.base);
    return clis.filter((cli) => !failed.has(cli));
  }

  /** Undefined when the next CLI is to have its turn. */
  private async giveTo(cli: Cli, later: Cli[]): Promise<Ending | undefined> {
    const { round } = this;
    const { settings, open, clone, earlier, children } = round;
    const coolingOf = ({ name, command }: Cli): Failure | undefined =>
      command ? undefined : children.services.runner.cooldowns.reasonFor(name);
    const cooling = coolingOf(cli);
    if (cooling && !later.every(coolingOf)) {
      this.giveUp(cli, cooling);
      return undefined;
    }

    for (let failures = 0; failures < settings.max_audit_failures_per_cli; failures++) {
      const cap = capReached(settings, earlier, open.record.tokens);
      if (cap) return { status: "failed", message: cap, pause: { cause: "cap", resumesAt: nextMidnight() } };
      open.workingOn = this.base;
      round.save();
      const { runId, outcome, report, account } = await attempt(round, cli, this.base, this.carried);
      if (outcome.status !== "completed") {
        const failure = outcome.failure ?? CANCELLED;
        this.giveUp(cli, failure, runId);
        if (!warrantsHandover(failure) && failure.reason !== "deadline") break;
        this.carried = [this.carried, account || UNFINISHED].filter(Boolean).join("\n\n");
        return undefined;
      }
      const tree = await clone.snapshot(this.base);
      open.workingOn = undefined;
      const result = await land(round, { base: this.base, tree, cli: cli.name, runId, report });
      if ("status" in result) return result;
      if (result.base !== this.base) await this.stage(result.base, result.tree);
      this.carried = result.note;
    }
    if (later.length > 0) await this.startAfresh();
    return undefined;
  }

  private giveUp({ name }: Cli, { reason, message, remedy }: Failure, runId?: string): void {
    const advice = reason === "deadline" ? "Allow more with max_runtime_seconds." : remedy;
    const summary = `${reason}: ${message} ${advice}`.trim();
    this.isOutOfQuota ||= reason === "quota";
    this.round.tell("cli_failed", `${name} cannot go on. ${summary}`);
    this.round.noteAttempt({ cli: name, runId, result: "unable", summary, gates: [] });
  }

  private exhausted(): Ending {
    const { settings, open } = this.round;
    const { attempts } = open.record;
    const last = [...new Map(attempts.map((one) => [one.cli, one])).values()];
    const reasons = last.map(({ cli, gates, summary }) => `${cli}: ${findingsOf(gates).join(" ") || summary}`);
    const message = [
      this.isOutOfQuota ? "No CLI can go on until quota is back." : "Every CLI has failed.",
      ...reasons,
    ].join("\n");
    if (!this.isOutOfQuota) return { status: "failed", message, pause: { cause: "failed" } };
    // A CLI whose work was rejected is not set to it again any sooner than the loop would.
    const interval = attempts.every(({ result }) => result === "unable") ? 0 : settings.loop_interval_seconds;
    const resumesAt = Date.now() + 1000 * Math.max(settings.quota_retry_seconds, interval);
    return { status: "failed", message, pause: { cause: "quota", resumesAt } };
  }
}

/** Begins with the work that a crash, a pause or a hold left, if there is any. */
export async function carryOutRound(round: Round, clis: () => Cli[]): Promise<Ending> {
  const { candidate } = round.open;
  const result = candidate && (await land(round, candidate));
  return result && "status" in result ? result : new CliSequence(round).through(clis());
}
