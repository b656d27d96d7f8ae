import type { Policy } from "../policy/policy";
import type { ClaimedRun, Outcome } from "../protocol";
import { Approvers, type GrantMemory } from "./approvers";
import { Asks } from "./asks";
import { Attempt, type AttemptTools, failedWith } from "./attempt";
import type { Watch } from "./changes/tracker";
import { type Cooldowns, warrantsHandover } from "./cooldowns";
import { gateFor } from "./gate";
import { optionsOf, type RunOrder } from "./order";
import { PlaneTools } from "./plane-tools";
import type { Redactor } from "./redaction";
import { SAFETY_RULES } from "./safety";
import type { AgentSetup } from "./session-pool";
import type { Plan, Site, Work } from "./work";

interface RunTools extends AttemptTools, GrantMemory {
  cooldowns: Cooldowns;
  plan: () => Plan;
  site: () => Site;
  /** For a run in a worktree: makes that, and returns what is still to be done there before the run. */
  prepare: (() => Promise<Work | undefined>) | undefined;
  watch: (cwd: string) => Watch | undefined;
  onWaitingChange: () => void;
}

function overdue(timeoutMs: number): Outcome {
  const message = `The job was still running after ${timeoutMs / 1000} s.`;
  return {
    status: "timed_out",
    failure: { reason: "deadline", message, remedy: "Allow more with --timeout or timeoutMs." },
  };
}

/** One run on this device, from its order to its `end` event, through as many agents as it takes. */
export class Run {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  /** The live runs that it started, and theirs: those outlive a script that is killed. */
  readonly children = new Set<Run>();
  stoppedAs: Outcome | undefined;
  private attempt: Attempt | undefined;
  private ownApprovers: Approvers | undefined;
  private watch: Watch | undefined;
  hasChangedFiles = false;
  queueReason: string | undefined;
  /** These are set once the run has started. */
  asks: Asks | undefined;
  policy: Policy | undefined;
  planeTools: PlaneTools | undefined;
  byOwner = false;
  redactor: Redactor | undefined;

  constructor(
    readonly order: RunOrder,
    readonly parent: Run | undefined,
  ) {}

  get status(): "queued" | "running" | "waiting" {
    if (!this.asks) return "queued";
    return this.asks.isWaiting ? "waiting" : "running";
  }

  /** What the agent or script at work calls the daemon with. */
  get token(): string | undefined {
    return this.order.token ?? this.attempt?.lease?.token;
  }

  /** Whether the owner started it on the device, with no agent in between. Like a terminal, it may work anywhere. */
  get isOwnersScript(): boolean {
    return [this, ...this.ancestors].every(({ order }) => order.job && order.token);
  }

  get ancestors(): Run[] {
    return this.parent ? [this.parent, ...this.parent.ancestors] : [];
  }

  /** Ends the run with `outcome`, and with it the agent's whole process tree and the jobs that it started. The first call counts. */
  stop(outcome: Outcome): void {
    this.stoppedAs ??= outcome;
    this.controller.abort();
    this.attempt?.stop(this.stoppedAs);
    this.asks?.close();
    for (const child of this.children) child.stop(outcome);
  }

  async execute(request: ClaimedRun, tools: RunTools): Promise<Outcome> {
    const asks = new Asks(tools.recorder, tools.onWaitingChange);
    this.asks = asks;
    const { job, deviceId } = this.order;
    if (!job || job.attended || deviceId) {
      this.ownApprovers = new Approvers({ ...tools, asks, root: () => this.policy?.root, takesQuestions: !job });
    }
    this.byOwner = request.byOwner;
    this.redactor = tools.recorder.redactor;
    const { timeoutMs } = optionsOf(this.order);
    const deadline = timeoutMs && setTimeout(() => this.stop(overdue(timeoutMs)), timeoutMs);
    const outcome = await this.perform(request, asks, tools).catch(failedWith);
    clearTimeout(deadline);
    this.asks.close();
    if (this.watch) this.hasChangedFiles = await this.watch.finish();
    tools.recorder.end(outcome);
    return outcome;
  }

  private async perform(request: ClaimedRun, asks: Asks, tools: RunTools): Promise<Outcome> {
    const setUp = tools.prepare && (await tools.prepare());
    const prepared = setUp && (await this.doWork(setUp, request, asks, tools));
    if (prepared && prepared.status !== "completed") return prepared;
    const { work } = this.order;
    return work ? this.doWork(work, request, asks, tools) : this.tryAgents(request, tools);
  }

  /**
   * A run has people to ask in its workspace or at its terminal. The jobs that it starts ask through it,
   * except those of an owner's script, which may outlive it.
   */
  private get approvers(): Approvers | undefined {
    return this.parent && !this.parent.isOwnersScript ? this.parent.approvers : this.ownApprovers;
  }

  private async doWork(work: Work, request: ClaimedRun, asks: Asks, tools: RunTools): Promise<Outcome> {
    const { recorder, started } = tools;
    const { cwd, policy } = tools.site();
    this.policy = policy;
    await started;
    const gate = gateFor(policy, cwd, recorder, this.approvers);
    const workplace = { cwd, policy, request, recorder, signal: this.signal, gate, asks };
    const outcome = this.stoppedAs ?? (await work(workplace).catch(failedWith));
    return this.stoppedAs ?? outcome;
  }

  private async tryAgents(request: ClaimedRun, tools: RunTools): Promise<Outcome> {
    const { recorder, cooldowns, log } = tools;
    const { agents, policy } = tools.plan();
    this.policy = policy;
    // What changes during a run that cannot write is someone else's work, and not for this run's readers.
    if (policy.tools !== false && policy.preset !== "read-only") this.watch = tools.watch(agents[0].cwd);
    const baseline = this.watch?.baseline;

    const tryAgent = async (agent: AgentSetup, later: AgentSetup[]): Promise<Outcome> => {
      if (this.stoppedAs) return this.stoppedAs;
      const cooling = cooldowns.reasonFor(agent.name);
      if (cooling && later.some(({ name }) => !cooldowns.reasonFor(name))) {
        return { status: "failed", failure: cooling };
      }
      const { thread, job } = this.order;
      const conversation = thread && agent !== agents[0] ? { ...thread, key: `${thread.key}/${agent.name}` } : thread;
      const { permit, ask } = gateFor(policy, agent.cwd, recorder, this.approvers);
      const { plane, env } = agent;
      this.planeTools = plane && new PlaneTools(plane, { permit, policy, env, recorder, signal: this.signal });
      const gate = { permit: this.planeTools?.permit ?? permit, ask };
      const { scripted, kind } = optionsOf(this.order);
      // What a script sends may be data, and is never taken for a slash command.
      const isOwnersJob = job !== undefined && job.parentId === undefined && !scripted && kind !== "think";
      const preamble = scripted && policy.safety !== false ? SAFETY_RULES : undefined;
      const assignment = { agent, request, thread: conversation, gate, policy, isOwnersJob, preamble, baseline };
      this.attempt = new Attempt({ ...assignment, isJob: job !== undefined }, tools);
      return cooldowns.note(agent.name, await this.attempt.make());
    };

    const tryInOrder = async (agent: AgentSetup, ...later: AgentSetup[]): Promise<Outcome> => {
      const outcome = await tryAgent(agent, later);
      const { failure } = outcome;
      const [next, ...rest] = later;
      if (!failure || !warrantsHandover(failure) || !next) return outcome;
      log(`${agent.name} cannot go on (${failure.reason}), so ${next.name} takes over`);
      recorder.record({ type: "handover", from: agent.name, to: next.name, failure });
      return tryInOrder(next, ...rest);
    };
    return tryInOrder(...agents);
  }
}
