import { guidanceOf } from "../agentplane/plane";
import { loginAdvice } from "../catalog/login";
import { asFailure, withLoginAdvice } from "../drivers/failure";
import type { Turn } from "../drivers/session";
import type { Policy } from "../policy/policy";
import { type ClaimedRun, type Outcome, slashCommandIn } from "../protocol";
import { messageOf } from "../state/errors";
import type { Watch } from "./changes/tracker";
import type { ConversationStore } from "./conversations";
import { promptWithNotes } from "./denial-notes";
import { mayWriteUnasked, requireEnforceable } from "./enforcement";
import type { ThreadAccess } from "./order";
import type { Recorder } from "./recorder";
import type { AgentSetup, Lease, SessionPool } from "./session-pool";
import { ThreadTurn } from "./thread-turn";
import { stalledFor, Watchdog } from "./watchdog";

/** A CLI needs about this long to send a prompt to its model. Git would slow that, and then has the wait to itself. */
const SENDING_MS = 50;

export function failedWith(error: unknown): Outcome {
  return { status: "failed", failure: asFailure(error).failure };
}

export interface AttemptTools {
  sessions: SessionPool;
  conversations: ConversationStore;
  recorder: Recorder;
  /** Resolves when the start record is on disk for good. */
  started: Promise<void>;
  log: (message: string) => void;
}

interface Assignment {
  agent: AgentSetup;
  request: ClaimedRun;
  thread: ThreadAccess | undefined;
  gate: Pick<Turn, "permit" | "ask">;
  policy: Policy;
  isJob: boolean;
  isOwnersJob: boolean;
  preamble: string | undefined;
  baseline: Watch["baseline"] | undefined;
}

/** One agent's go at a run. Unless it completes a turn in a thread, no process of it is left afterwards. */
export class Attempt {
  private readonly controller = new AbortController();
  private readonly watchdog = new Watchdog(() => {
    this.stop(stalledFor());
  });
  private stoppedAs: Outcome | undefined;
  lease: Lease | undefined;

  constructor(
    private readonly assignment: Assignment,
    private readonly tools: AttemptTools,
  ) {}

  stop(outcome: Outcome): void {
    this.stoppedAs ??= outcome;
    this.controller.abort();
  }

  async make(): Promise<Outcome> {
    const result = await this.converse().catch(failedWith);
    if (result.failure) result.failure = withLoginAdvice(result.failure, loginAdvice(this.assignment.agent.entry));
    const outcome = this.stoppedAs ?? result;
    this.watchdog.stop();
    const { lease } = this;
    // A trigger's run only posts to its thread, and must not take the place of the conversation there.
    const key = this.assignment.request.thread ? this.assignment.thread?.key : undefined;
    this.lease = undefined;
    if (lease?.session.alive && key && outcome.status === "completed") this.tools.sessions.keepWarm(key, lease);
    else await lease?.close();
    return outcome;
  }

  private async converse(): Promise<Outcome> {
    const { recorder, sessions, conversations, started, log } = this.tools;
    const { agent, request, gate, policy, thread: access, isOwnersJob, preamble, baseline } = this.assignment;
    await requireEnforceable(agent, policy, request.byOwner && !this.assignment.isJob);
    const { watchdog } = this;
    const { signal } = this.controller;
    const thread =
      access && request.thread
        ? new ThreadTurn(conversations, access, { ...request, thread: request.thread }, agent.cwd)
        : undefined;
    const warm = thread && (await sessions.reuse(agent, thread.conversation));
    const fetched = thread?.prepare(warm);
    if (!warm) void baseline?.();
    const lease = warm ?? (await sessions.start(agent, thread?.conversation, signal));
    this.lease = lease;
    // An agent that asks before it changes a file can begin at once, since its first tool call waits.
    const mustWait = baseline && (await mayWriteUnasked(agent).catch(() => true));
    const [warnings = []] = await Promise.all([fetched, started, mustWait && baseline()]);
    signal.throwIfAborted();
    for (const warning of warnings) {
      log(warning);
      recorder.record({ type: "notice", level: "warning", text: warning });
    }

    let remembered: Promise<void> | undefined;
    const remember = (): Promise<void> | undefined =>
      (remembered ??= thread?.remember(lease).catch((error: unknown) => {
        log(`The conversation could not be saved: ${messageOf(error)}`);
      }));
    // A bare model could follow none of it.
    const guidance = agent.plane && (agent.entry.bin ?? agent.entry.takesCommand) && guidanceOf(agent.plane);
    const parts = [
      preamble,
      agent.instructions,
      guidance,
      thread?.prompt(lease) ?? request.prompt,
      recorder.progress.account,
    ];
    const command = isOwnersJob ? slashCommandIn(request.prompt) : request.thread?.slashCommand;
    const text = command ?? parts.filter(Boolean).join("\n\n");
    recorder.record({ type: "prompt", text, cwd: agent.cwd, preset: policy.preset });
    const prompt: Turn = {
      text,
      isCommand: Boolean(command),
      signal,
      emit(event) {
        recorder.record(event);
        watchdog.observe(event);
        if (event.type !== "notice" && event.type !== "usage") void remember();
      },
      permit: (call) => watchdog.excuse(baseline ? baseline().then(() => gate.permit(call)) : gate.permit(call)),
      ask: (inquiry) => watchdog.excuse(gate.ask(inquiry)),
    };
    const turn = agent.entry.missesNotes ? promptWithNotes(lease.session, prompt) : lease.session.prompt(prompt);
    if (baseline) setTimeout(() => void baseline(), SENDING_MS).unref();
    // Such a program reports no tool calls either, so its silence may be a long build.
    const isExcused = agent.entry.enforces.asks === "nothing" || agent.entry.keepsOwnTime;
    const outcome = await (isExcused ? watchdog.excuse(turn) : turn);
    await (outcome.status === "completed" ? remember() : remembered);
    return outcome;
  }
}
