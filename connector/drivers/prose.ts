import type { Turn } from "./session";

type Channel = "text" | "thought";

/** Streams a turn's text and thoughts, with a blank line between blocks so that they never run together. */
export class Prose {
  private readonly state: Record<Channel, "empty" | "open" | "closed"> = { text: "empty", thought: "empty" };

  constructor(private readonly turn: Turn) {}

  write(type: Channel, text: string): void {
    if (text === "") return;
    this.turn.emit({ type, text: this.state[type] === "closed" ? `\n\n${text}` : text });
    this.state[type] = "open";
  }

  endBlock(): void {
    if (this.state.text === "open") this.state.text = "closed";
    if (this.state.thought === "open") this.state.thought = "closed";
  }
}
