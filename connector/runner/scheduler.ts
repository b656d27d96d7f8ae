export interface Ticket {
  id: string;
  /** Runs of one conversation go one at a time, in order. */
  conversation: string | undefined;
  folder: string;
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

export class Scheduler {
  private readonly active = new Map<string, Ticket>();
  private readonly waiting = new Set<Waiting>();

  constructor(private readonly capacity: () => number) {}

  /** Resolves true when it is the ticket's turn, which then lasts until `leave`; false if it is aborted first. */
  enter(ticket: Ticket): Promise<boolean> {
    return new Promise((admit) => {
      const entry = { ticket, admit };
      this.waiting.add(entry);
      ticket.signal.addEventListener("abort", () => {
        if (this.waiting.delete(entry)) admit(false);
      });
      this.review();
    });
  }

  get isBusy(): boolean {
    return [...this.active.values()].some((ticket) => !ticket.isIdle());
  }

  leave(id: string): void {
    this.active.delete(id);
    this.review();
  }

  /** To be called whenever a ticket's `isHeld` or `isIdle`, or the capacity, may have changed. */
  review(): void {
    const passedOver = new Set<string | undefined>();
    for (const entry of this.waiting) {
      const { ticket } = entry;
      if (ticket.isHeld()) continue;
      const reason = this.obstacle(ticket, passedOver);
      if (reason === undefined) {
        this.waiting.delete(entry);
        this.active.set(ticket.id, ticket);
        entry.admit(true);
        continue;
      }
      passedOver.add(ticket.conversation);
      if (reason !== entry.reason) ticket.explain((entry.reason = reason));
    }
  }

  private obstacle({ conversation, folder, lenders }: Ticket, passedOver: Set<string | undefined>): string | undefined {
    const active = [...this.active.values()];
    if (conversation && (passedOver.has(conversation) || active.some((other) => other.conversation === conversation))) {
      return "Waiting for the agent's earlier turn in this thread.";
    }
    const neighbour = active.find((other) => other.folder === folder && !lenders.includes(other.id));
    if (neighbour?.isIdle()) return "Another run in the same folder is waiting for someone or something.";
    if (neighbour) return "Waiting for another run in the same folder.";
    const working = active.filter((other) => !other.isIdle()).length;
    return working >= this.capacity()
      ? `Waiting for a free slot: the device runs ${this.capacity()} at a time.`
      : undefined;
  }
}
