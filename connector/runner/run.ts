import { RunFailure } from "../drivers/failure";
import type { Turn } from "../drivers/session";
import { decide } from "../policy/decide";
import { locate } from "../policy/paths";
import type { Answer, ClaimedRun, Outcome, ToolCall } from "../protocol";
import { messageOf } from "../state/errors";
import { Asks } from "./asks";
import type { ConversationStore } from "./conversations";
import type { RunOrder } from "./order";
import type { Recorder } from "./recorder";
import type { AgentSetup, Lease, SessionPool } from "./session-pool";
import { ThreadTurn } from "./thread-turn";
import { STALLED, Watchdog } from "./watchdog";

export interface RunTools {
  sessions: SessionPool;
  conversations: ConversationStore;
  recorder: Recorder;
  /** Resolves when the start record is on disk for good. */
  started: Promise<void>;
  setup(): AgentSetup;
  onWaitingChange(): void;
  log(message: string): void;
}

function failureOf(error: unknown): Outcome {
  const remedy = "See `agent-connector logs` on the device.";
  const failure = error instanceof RunFailure ? error : new RunFailure("agent_error", messageOf(error), remedy);
  return { status: "failed", failure: failure.failure };
}

/** One run on this device, from its order to its `end` event. */
export class Run {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  private stoppedAs: Outcome | undefined;
  /** Set once the run has started. */
  asks: Asks | undefined;
  /** Set while the agent is at work. */
  lease: Lease | undefined;

  constructor(readonly order: RunOrder) {}

  get status(): "queued" | "running" | "waiting" {
    if (!this.asks) return "queued";
    return this.asks.isWaiting ? "waiting" : "running";
  }

  /** Ends the run with `outcome`, and the agent's whole process tree with it. The first call counts. */
  stop(outcome: Outcome): void {
    this.stoppedAs ??= outcome;
    this.controller.abort();
    this.asks?.close();
  }

  async execute(request: ClaimedRun, tools: RunTools): Promise<Outcome> {
    const asks = new Asks(tools.recorder, () => {
      watchdog.observe();
      tools.onWaitingChange();
    });
    const watchdog = new Watchdog(
      () => asks.isWaiting,
      () => {
        this.stop(STALLED);
      },
    );
    this.asks = asks;
    const result = await this.converse(request, tools, asks, watchdog).catch(failureOf);
    const outcome = this.stoppedAs ?? result;
    asks.close();
    watchdog.stop();

    const { lease } = this;
    const key = this.order.thread?.key;
    this.lease = undefined;
    if (lease && key && outcome.status === "completed") tools.sessions.keepWarm(key, lease);
    else await lease?.close();
    tools.recorder.end(outcome);
    return outcome;
  }

  private async converse(request: ClaimedRun, tools: RunTools, asks: Asks, watchdog: Watchdog): Promise<Outcome> {
    const { recorder, sessions, conversations } = tools;
    const { signal, order } = this;
    signal.throwIfAborted();
    const agent = tools.setup();
    const thread = order.thread && new ThreadTurn(conversations, order.thread, request, agent.cwd);
    const fetched = thread?.fetchHistory();
    const lease = (this.lease = await sessions.acquire(agent, thread?.conversation, signal));
    const [warning] = await Promise.all([fetched, tools.started]);
    signal.throwIfAborted();
    if (warning) {
      tools.log(warning);
      recorder.record({ type: "notice", level: "warning", text: warning });
    }

    let remembered: Promise<void> | undefined;
    const remember = (): Promise<void> | undefined =>
      (remembered ??= thread?.remember(lease).catch((error: unknown) => {
        tools.log(`The conversation could not be saved: ${messageOf(error)}`);
      }));
    const turn: Turn = {
      text: thread?.prompt(lease) ?? request.prompt,
      signal,
      emit(event) {
        recorder.record(event);
        watchdog.observe(event);
        if (event.type !== "notice" && event.type !== "usage") void remember();
      },
      permit: (call) => permit(call, agent.cwd, asks),
      ask: (inquiry) => asks.put({ type: "question", ...inquiry }),
    };
    recorder.record({ type: "prompt", text: turn.text, cwd: agent.cwd });
    const outcome = await lease.session.prompt(turn);
    await (outcome.status === "completed" ? remember() : remembered);
    return outcome;
  }
}

function permit(call: ToolCall, root: string, asks: Asks): Promise<Answer> {
  const verdict = decide({ kind: call.kind, paths: call.paths.map((path) => locate(root, path)) }, { root });
  if (verdict.action === "allow") return Promise.resolve({ decision: "allow" });
  return asks.put({ type: "approval", call, cwd: root, reason: verdict.reason });
}
