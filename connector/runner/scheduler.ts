export interface Ticket {
  id: string;
  /** Runs of one conversation go one at a time, in order. */
  conversation: string | undefined;
  folder: string;
  /** Those that share may be in one folder together. Any other has it to itself. */
  sharesFolder?: boolean;
  signal: AbortSignal;
  /** True while the run may not start for a reason of its own, such as a stopped agent. */
  isHeld(): boolean;
  /** The ids of the runs that started this one, which lend it their folders. */
  lenders: string[];
  /** True while a started run waits for a person or its children. It then keeps its folder but holds no slot. */
  isIdle(): boolean;
  explain(reason: string): void;
}

interface Waiting {
  ticket: Ticket;
  admit: (admitted: boolean) => void;
  reason?: string;
}

const EARLIER_TURN = "Waiting for the agent's earlier turn in this thread.";
const SAME_FOLDER = "Waiting for another run in the same folder.";

function laneOf({ conversation, folder, lenders }: Ticket): string {
  return conversation ?? `${lenders[0] ?? ""}:${folder}`;
}

function firstUnheld(lane: Set<Waiting>): Waiting | undefined {
  for (const entry of lane) if (!entry.ticket.isHeld()) return entry;
  return undefined;
}

function explain(entry: Waiting, reason: string): void {
  if (reason === entry.reason) return;
  entry.reason = reason;
  entry.ticket.explain(reason);
}

/**
 * Runs that must keep their order wait in one lane, and only the first of each is looked at. Lanes take turns, so a
 * script's thousand calls neither cost a thousand looks each nor keep everyone else waiting.
 */
export class Scheduler {
  private readonly active = new Map<string, Ticket>();
  private readonly lanes = new Map<string, Set<Waiting>>();

  constructor(private readonly capacity: () => number) {}

  /** Resolves true when it is the ticket's turn, which then lasts until `leave`; false if it is aborted first. */
  enter(ticket: Ticket): Promise<boolean> {
    return new Promise((admit) => {
      const entry: Waiting = { ticket, admit };
      const lane = this.lanes.getOrInsert(laneOf(ticket), new Set()).add(entry);
      ticket.signal.addEventListener("abort", () => {
        if (this.remove(entry)) admit(false);
      });
      this.review();
      if (!lane.has(entry) || entry.reason || ticket.isHeld()) return;
      const noSlot = `Waiting for a free slot: the device runs ${this.capacity()} at a time.`;
      const behind = ticket.conversation ? EARLIER_TURN : SAME_FOLDER;
      explain(entry, this.obstacle(ticket, new Set()) ?? (this.working >= this.capacity() ? noSlot : behind));
    });
  }

  get isBusy(): boolean {
    return this.working > 0;
  }

  leave(id: string): void {
    this.active.delete(id);
    this.review();
  }

  /** To be called whenever a ticket's `isHeld` or `isIdle`, or the capacity, may have changed. */
  review(): void {
    const awaitedFolders = new Set<string>();
    let free = this.capacity() - this.working;
    for (const [key, lane] of this.lanes) {
      if (free <= 0) return;
      const entry = firstUnheld(lane);
      if (!entry) continue;
      const { ticket } = entry;
      const reason = this.obstacle(ticket, awaitedFolders);
      if (reason !== undefined) {
        if (reason !== EARLIER_TURN && !ticket.sharesFolder) awaitedFolders.add(ticket.folder);
        explain(entry, reason);
        continue;
      }
      this.remove(entry);
      // To the back, where this loop meets it again.
      if (this.lanes.delete(key)) this.lanes.set(key, lane);
      this.active.set(ticket.id, ticket);
      free--;
      entry.admit(true);
    }
  }

  private get working(): number {
    return [...this.active.values()].filter((ticket) => !ticket.isIdle()).length;
  }

  private remove(entry: Waiting): boolean {
    const key = laneOf(entry.ticket);
    const lane = this.lanes.get(key);
    if (!lane?.delete(entry)) return false;
    if (lane.size === 0) this.lanes.delete(key);
    return true;
  }

  /** `awaitedFolders` are those that an earlier run wants to itself. More sharers would keep it out for ever. */
  private obstacle(ticket: Ticket, awaitedFolders: Set<string>): string | undefined {
    const { conversation, folder, sharesFolder, lenders } = ticket;
    const active = [...this.active.values()];
    if (conversation && active.some((other) => other.conversation === conversation)) return EARLIER_TURN;
    const present = active.filter((other) => other.folder === folder);
    const rival = present.find((other) => !lenders.includes(other.id) && !(sharesFolder && other.sharesFolder));
    if (rival?.isIdle()) return "Another run in the same folder is waiting for someone or something.";
    const isLent = present.some((other) => lenders.includes(other.id));
    return rival || (awaitedFolders.has(folder) && !isLent) ? SAME_FOLDER : undefined;
  }
}
