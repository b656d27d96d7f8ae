import { clip, type EventDraft } from "../protocol";

const MAX_STEPS = 40;
const MAX_SAID_CHARS = 4000;

/** What has been done in a run so far, for an agent that takes it over. */
export class Progress {
  private readonly steps = new Map<string, { what: string; result: string }>();
  private said = "";

  note(event: EventDraft): void {
    if (event.type === "text") {
      this.said += event.text;
      if (this.said.length > 8 * MAX_SAID_CHARS) this.said = this.said.slice(-MAX_SAID_CHARS);
    } else if (event.type === "tool_call") {
      const { id, command, title, paths } = event.call;
      this.steps.set(id, { what: clip([command ?? title, ...paths].join(" "), 300), result: "unfinished" });
      const [oldest = id] = this.steps.keys();
      if (this.steps.size > MAX_STEPS) this.steps.delete(oldest);
    } else if (event.type === "tool_result") {
      const step = this.steps.get(event.callId);
      if (step) step.result = event.ok ? "done" : "failed or denied";
    }
  }

  /** Empty when nothing has happened yet. */
  get account(): string {
    const steps = [...this.steps.values()].map((step) => JSON.stringify(step));
    const said = this.said.slice(-MAX_SAID_CHARS).trim();
    if (steps.length === 0 && said === "") return "";
    return [
      "Another agent began on this request in the same folder and could not go on. Check its work, and continue from there.",
      ...(steps.length > 0 ? ["Its latest tool calls:", ...steps] : []),
      ...(said ? [`The last that it said: ${JSON.stringify(said)}`] : []),
    ].join("\n");
  }
}
