import { randomUUID } from "node:crypto";
import type * as acp from "@agentclientprotocol/sdk/unstable";
import * as z from "zod";
import { permissionRequest, refusalIn } from "../drivers/acp/plugin-side";
import { PLUGIN_REPORTS, type Report } from "../drivers/acp/report";
import { reasonForText } from "../drivers/failure";
import type { TurnHooks } from "./current";
import type { Block, ToolEvent } from "./host";

const text = z.string();

const AgentEvent = z.discriminatedUnion("stream", [
  z.object({ stream: z.literal("lifecycle"), data: z.object({ phase: z.literal("start") }) }),
  z.object({ stream: z.literal("assistant"), data: z.object({ text }) }),
  // What the model says ahead of a tool call.
  z.object({
    stream: z.literal("item"),
    data: z.object({ kind: z.literal("preamble"), phase: z.literal("end"), progressText: text }),
  }),
  z.object({ stream: z.literal("usage") }),
  z.object({ stream: z.literal("run_status"), data: z.object({ phase: z.literal("retrying"), reason: text }) }),
]);

const ToolResult = z.object({ content: z.array(z.object({ text: text.optional() })) });

type Channel = "agent_message_chunk" | "agent_thought_chunk";

/** Tells the connector what happens in one embedded run, and asks it for each tool call. */
export class PluginTurn implements TurnHooks {
  private shown: Record<Channel, string> = { agent_message_chunk: "", agent_thought_chunk: "" };
  private hooksWork = false;
  private retries = 0;

  constructor(
    private readonly client: acp.AgentContext,
    private readonly sessionId: string,
    private readonly running: AbortController,
  ) {}

  hooked(): void {
    this.hooksWork = true;
  }

  async permit({ toolCallId = randomUUID(), toolName, params }: ToolEvent): Promise<Block> {
    const request = permissionRequest(this.sessionId, toolCallId, toolName, params);
    const blockReason = refusalIn(await this.client.request("session/request_permission", request));
    return blockReason ? { block: true, blockReason } : undefined;
  }

  finish({ toolCallId = randomUUID(), toolName: name, params: rawInput, result, error }: ToolEvent): void {
    const rawOutput =
      ToolResult.safeParse(result)
        .data?.content.flatMap(({ text }) => text ?? [])
        .join("\n") ?? error;
    this.update({
      sessionUpdate: "tool_call_update",
      toolCallId,
      name,
      rawInput,
      rawOutput,
      status: error ? "failed" : "completed",
    });
    this.shown = { agent_message_chunk: "", agent_thought_chunk: "" };
  }

  observe(raw: unknown): void {
    const event = AgentEvent.safeParse(raw).data;
    switch (event?.stream) {
      case "lifecycle":
        if (this.hooksWork) return;
        this.report({
          type: "failure",
          reason: "agent_error",
          text: "OpenClaw runs none of the connector's hooks, and would act without asking.",
        });
        return this.running.abort();
      case "assistant":
        return this.write("agent_message_chunk", event.data.text);
      case "item":
        // It has lost its line breaks, and serves only where it was not streamed.
        if (!this.shown.agent_message_chunk) this.write("agent_message_chunk", event.data.progressText);
        return;
      case "usage":
        this.retries = 0;
        return;
      case "run_status": {
        const { reason } = event.data;
        const text = `A request to the model failed (${reason}).`;
        return this.report({ type: "retry", attempt: ++this.retries, text, reason: reasonForText(reason) });
      }
      default:
        return;
    }
  }

  /** OpenClaw gives the whole message so far, each time. */
  write(sessionUpdate: Channel, whole: string): void {
    const shown = this.shown[sessionUpdate];
    if (shown.startsWith(whole)) return;
    const text = whole.startsWith(shown) ? whole.slice(shown.length) : `\n\n${whole}`;
    this.shown[sessionUpdate] = whole;
    this.update({ sessionUpdate, content: { type: "text", text } });
  }

  report(report: Report): void {
    void this.client.notify(PLUGIN_REPORTS.method, report);
  }

  private update(update: acp.SessionUpdate): void {
    void this.client.notify("session/update", { sessionId: this.sessionId, update });
  }
}
