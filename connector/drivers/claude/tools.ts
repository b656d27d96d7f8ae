import * as z from "zod";
import { PlanEntry } from "../../protocol";
import type { Turn } from "../session";
import { type Decision, fromAnswer, INQUIRIES } from "./decisions";
import type { ControlRequest, ToolUse } from "./messages";
import { type Place, toToolCall } from "./tool-call";

const Todos = z.array(z.object({ content: z.string(), status: PlanEntry.shape.status }));

/** The tool calls of one turn, sub-agents' included. */
export class ToolCalls {
  private readonly announced = new Map<string, ToolUse>();
  private readonly decisions = new Map<string, Promise<Decision>>();
  private readonly shown = new Set<string>();

  constructor(
    private readonly turn: Turn,
    private readonly place: Place,
  ) {}

  announce(use: ToolUse): void {
    this.announced.set(use.id, use);
  }

  /**
   * A call normally comes twice, and is decided once: first through our hook, which no allow rule or other hook can
   * overrule, then as a permission prompt, which remains should hooks be switched off.
   */
  decide(request: ControlRequest): Promise<Decision> {
    const asked = request.subtype === "hook_callback" ? request.input : { ...request, tool_input: request.input };
    const use = { id: asked.tool_use_id, name: asked.tool_name, input: asked.tool_input };
    const place = "cwd" in asked ? { ...this.place, cwd: asked.cwd } : this.place;
    const decision =
      this.decisions.get(use.id) ?? INQUIRIES.get(use.name)?.(this.turn, use.input) ?? this.permit(use, place);
    this.decisions.set(use.id, decision);
    return decision;
  }

  finish(callId: string, ok: boolean, output: string): void {
    const use = this.announced.get(callId);
    // Claude Code refuses a malformed call without asking, and the run should still show it.
    if (use && !this.decisions.has(callId)) {
      this.turn.emit({ type: "tool_call", call: toToolCall(use, this.place) });
      this.shown.add(callId);
    }
    if (this.shown.delete(callId)) this.turn.emit({ type: "tool_result", callId, ok, output });
    this.announced.delete(callId);
    this.decisions.delete(callId);
  }

  private async permit(use: ToolUse, place: Place): Promise<Decision> {
    const call = toToolCall(use, place);
    const todos = use.name === "TodoWrite" && Todos.safeParse(use.input.todos).data;
    if (todos) {
      this.turn.emit({ type: "plan", entries: todos.map(({ content, status }) => ({ text: content, status })) });
    } else {
      this.turn.emit({ type: "tool_call", call });
      this.shown.add(call.id);
    }
    return fromAnswer(await this.turn.permit(call), use.input);
  }
}
