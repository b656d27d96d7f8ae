import type { ClaimedRun, HistoryEntry, ThreadContext } from "../protocol";
import { messageOf } from "../state/errors";
import { afterTurn, type Conversation, type ConversationStore, unseen } from "./conversations";
import type { ThreadAccess } from "./order";
import type { Lease, WantedConversation } from "./session-pool";
import { buildPrompt, buildTranscript } from "./transcript";

const HISTORY_TIMEOUT_MS = 5000;

/** What a turn in a thread needs beyond the request: the conversation so far, and what the agent has missed. */
export class ThreadTurn {
  readonly conversation: WantedConversation;
  private readonly stored: Conversation | undefined;
  private readonly files: string[] = [];
  private history: HistoryEntry[] | undefined;

  constructor(
    private readonly store: ConversationStore,
    private readonly thread: ThreadAccess,
    private readonly request: ClaimedRun & { thread: ThreadContext },
    private readonly cwd: string,
  ) {
    const stored = store.load(thread.key);
    // Agents keep their sessions by folder, so in another folder the conversation starts anew too.
    this.stored = stored?.cwd === cwd && stored.clearedAtSeq === request.thread.clearedAtSeq ? stored : undefined;
    this.conversation = { key: thread.key, resumeId: this.stored?.sessionId, filesFolder: thread.filesFolder };
  }

  /**
   * Fetches the request's files, and the history: for a `warm` agent, only what it has missed. Returns a warning for
   * each that the turn has to go on without.
   */
  async prepare(warm?: Lease): Promise<string[]> {
    const fetches = this.request.thread.files.map(async ({ id, name }, index) => {
      try {
        this.files[index] = await this.thread.fetchFile(id);
        return [];
      } catch (error) {
        return `Going on without the file ${name}. ${messageOf(error)}`;
      }
    });
    return (await Promise.all([this.fetchHistory(warm && this.memory(warm)), ...fetches])).flat();
  }

  prompt(lease: Lease): string {
    const { agentName } = this.thread;
    const { requester, prompt: request, thread: context } = this.request;
    const memory = this.memory(lease);
    const history =
      context.history === "own" && memory ? [] : (this.history ?? []).filter(({ seq }) => seq > context.clearedAtSeq);
    const transcript = buildTranscript(memory ? unseen(history, memory, agentName) : history);
    const { via, colleagues } = context;
    return buildPrompt({
      agentName,
      requester,
      via,
      colleagues,
      request,
      transcript,
      files: this.files.filter(Boolean),
      resumed: memory !== undefined,
    });
  }

  /** To be called once the agent has shown that it took in the prompt. */
  remember(lease: Lease): Promise<void> {
    const { triggerSeq, clearedAtSeq } = this.request.thread;
    const before = this.memory(lease) ?? { cwd: this.cwd, clearedAtSeq, seenThrough: 0, requests: [] };
    const after = afterTurn(before, triggerSeq, this.history !== undefined);
    return this.store.save(this.thread.key, { ...after, sessionId: lease.session.id });
  }

  private async fetchHistory(memory: Conversation | undefined): Promise<string[]> {
    const { history, slashCommand, triggerSeq, lastOtherSeq = Infinity } = this.request.thread;
    if (history === "none" || slashCommand) return [];
    if (memory && (history === "own" || lastOtherSeq <= memory.seenThrough)) {
      this.history = [];
      return [];
    }
    const timeout = AbortSignal.timeout(HISTORY_TIMEOUT_MS);
    try {
      this.history = (
        await this.thread.readHistory({ before: triggerSeq, afterSeq: memory?.seenThrough }, timeout)
      ).items;
      return [];
    } catch (error) {
      const cause = timeout.aborted ? `It took over ${HISTORY_TIMEOUT_MS / 1000} seconds.` : messageOf(error);
      return [`Going on without the thread's history. ${cause}`];
    }
  }

  private memory(lease: Lease): Conversation | undefined {
    return lease.remembers ? this.stored : undefined;
  }
}
