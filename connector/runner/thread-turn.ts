import type { ClaimedRun, HistoryEntry } from "../protocol";
import { messageOf } from "../state/errors";
import { afterTurn, type Conversation, type ConversationStore, unseen } from "./conversations";
import type { ThreadAccess } from "./order";
import type { Lease } from "./session-pool";
import { buildPrompt, buildTranscript } from "./transcript";

const HISTORY_TIMEOUT_MS = 5000;

/** What a turn in a thread needs beyond the request: the conversation so far, and what the agent has missed. */
export class ThreadTurn {
  readonly conversation: { key: string; resumeId?: string };
  private readonly stored: Conversation | undefined;
  private history: HistoryEntry[] | undefined;

  constructor(
    private readonly store: ConversationStore,
    private readonly thread: ThreadAccess,
    private readonly request: ClaimedRun,
    private readonly cwd: string,
  ) {
    this.stored = store.load(thread.key, cwd);
    this.conversation = { key: thread.key, resumeId: this.stored?.sessionId };
  }

  /** Returns a warning if the turn has to go on without. */
  async fetchHistory(): Promise<string | undefined> {
    const timeout = AbortSignal.timeout(HISTORY_TIMEOUT_MS);
    try {
      this.history = (await this.thread.readHistory({ before: this.request.triggerSeq ?? undefined }, timeout)).items;
      return undefined;
    } catch (error) {
      const cause = timeout.aborted ? `It took over ${HISTORY_TIMEOUT_MS / 1000} seconds.` : messageOf(error);
      return `Going on without the thread's history. ${cause}`;
    }
  }

  prompt(lease: Lease): string {
    const { agentName } = this.thread;
    const memory = this.memory(lease);
    const history = this.history ?? [];
    const transcript = buildTranscript(memory ? unseen(history, memory, agentName) : history);
    const { requester, prompt: request } = this.request;
    return buildPrompt({ agentName, requester, request, transcript, resumed: memory !== undefined });
  }

  /** To be called once the agent has shown that it took in the prompt. */
  remember(lease: Lease): Promise<void> {
    const before = this.memory(lease) ?? { cwd: this.cwd, seenThrough: 0, requests: [] };
    const after = afterTurn(before, this.request.triggerSeq ?? 0, this.history !== undefined);
    return this.store.save(this.thread.key, { ...after, sessionId: lease.session.id });
  }

  private memory(lease: Lease): Conversation | undefined {
    return lease.remembers ? this.stored : undefined;
  }
}
