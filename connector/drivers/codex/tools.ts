import { isDeepStrictEqual } from "node:util";
import type { ToolCall } from "../../protocol";
import { noteOnDenial } from "../conversation";
import type { Launch, Turn } from "../session";
import type { Request, ToolItem } from "./messages";
import { commandCall, outputOf, toToolCall } from "./tool-call";

/** The tool calls of one turn, sub-agents' included. */
export class ToolCalls {
  private readonly open = new Map<string, { item?: ToolItem; call: ToolCall; asked?: true }>();

  constructor(
    private readonly turn: Turn,
    private readonly launch: Launch,
    private readonly steer: (threadId: string, text: string) => Promise<unknown>,
  ) {}

  start(item: ToolItem): void {
    if (!this.open.has(item.id)) this.show(toToolCall(item, this.launch), item);
  }

  finish(item: ToolItem): void {
    // A search's query is known only now.
    if (item.type === "webSearch") this.show(toToolCall(item, this.launch));
    else this.start(item);
    const ok = !("status" in item) || item.status === "completed";
    this.turn.emit({ type: "tool_result", callId: item.id, ok, output: outputOf(item) });
    this.open.delete(item.id);
  }

  /** Never "for the session": the next call must be asked about too. */
  async answer({ method, params }: Request): Promise<object> {
    switch (method) {
      case "item/commandExecution/requestApproval": {
        const { itemId, command, cwd, reason, networkApprovalContext: network, additionalPermissions } = params;
        const kind = params.kind === "command" ? undefined : params.kind;
        const details = { kind, reason, network, additionalPermissions };
        const call: ToolCall = command
          ? commandCall(itemId, command, cwd === this.launch.cwd ? undefined : cwd, details)
          : { id: itemId, kind: "other", title: reason ?? "Further access", paths: [], input: JSON.stringify(details) };
        this.show(call);
        return { decision: await this.decide(call, params.threadId) };
      }
      case "item/fileChange/requestApproval":
        return { decision: await this.decide(this.open.get(params.itemId)?.call, params.threadId) };
      case "mcpServer/elicitation/request": {
        // This request does not name its item.
        const waiting = [...this.open.values()].find(
          ({ item, asked }) =>
            !asked &&
            item?.type === "mcpToolCall" &&
            item.server === params.serverName &&
            isDeepStrictEqual(item.arguments ?? {}, params._meta.tool_params ?? {}),
        );
        if (waiting) waiting.asked = true;
        return { action: await this.decide(waiting?.call, params.threadId), content: null, _meta: null };
      }
      case "item/tool/requestUserInput": {
        const { questions } = params;
        const { replies } = await this.turn.ask({
          questions: questions.map(({ question, options }) => ({
            text: question,
            options: options ?? [],
            multiple: false,
          })),
        });
        return {
          answers: Object.fromEntries(questions.map(({ id }, index) => [id, { answers: replies?.[index] ?? [] }])),
        };
      }
    }
  }

  private async decide(call: ToolCall | undefined, threadId: string): Promise<"accept" | "decline"> {
    if (!call) return "decline";
    const { decision, note } = await this.turn.permit(call);
    if (decision === "allow") return "accept";
    // Before the answer, so that the model's very next request has it.
    if (note && !this.turn.signal.aborted) await this.steer(threadId, noteOnDenial(call, note));
    return "decline";
  }

  private show(call: ToolCall, item?: ToolItem): void {
    if (!isDeepStrictEqual(call, this.open.get(call.id)?.call)) this.turn.emit({ type: "tool_call", call });
    this.open.set(call.id, { item, call });
  }
}
