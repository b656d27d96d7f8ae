import * as z from "zod";

/** A list of the items that we know. Claude Code adds kinds of content in most releases. */
function known<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.array(z.unknown()).transform((items) => items.flatMap((each) => item.safeParse(each).data ?? []));
}

const Text = z.object({ type: z.literal("text"), text: z.string() });
const Thinking = z.object({ type: z.literal("thinking"), thinking: z.string() });

const ToolInput = z.record(z.string(), z.unknown());
const ToolUse = z.object({ type: z.literal("tool_use"), id: z.string(), name: z.string(), input: ToolInput });
export type ToolUse = Omit<z.infer<typeof ToolUse>, "type">;

const ToolResult = z.object({
  type: z.literal("tool_result"),
  tool_use_id: z.string(),
  is_error: z.boolean().optional(),
  content: z
    .union([z.string(), known(Text).transform((parts) => parts.map(({ text }) => text).join("\n"))])
    .default(""),
});

const StreamEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("message_start"), message: z.object({ id: z.string() }) }),
  z.object({ type: z.literal("content_block_start") }),
  z.object({
    type: z.literal("content_block_delta"),
    delta: z.discriminatedUnion("type", [
      Text.extend({ type: z.literal("text_delta") }),
      Thinking.extend({ type: z.literal("thinking_delta") }),
    ]),
  }),
]);

const ModelUsage = z.object({
  inputTokens: z.int(),
  outputTokens: z.int(),
  cacheReadInputTokens: z.int(),
  cacheCreationInputTokens: z.int(),
  costUSD: z.number(),
});

export const TurnUsage = z
  .object({
    input_tokens: z.int(),
    output_tokens: z.int(),
    cache_read_input_tokens: z.int().default(0),
    cache_creation_input_tokens: z.int().default(0),
  })
  .transform((used) => ({
    inputTokens: used.input_tokens + used.cache_read_input_tokens + used.cache_creation_input_tokens,
    outputTokens: used.output_tokens,
  }));

/** Set on what a sub-agent says and does. */
const parent_tool_use_id = z.string().nullish();

export const AssistantContent = known(z.discriminatedUnion("type", [Text, Thinking, ToolUse]));
export const UserMessage = z.object({ type: z.literal("user"), message: z.object({ content: known(ToolResult) }) });

/** What Claude Code writes with `--output-format stream-json`, as far as we use it. */
export const Message = z.discriminatedUnion("type", [
  z.object({ type: z.literal("stream_event"), parent_tool_use_id, event: StreamEvent }),
  z.object({
    type: z.literal("assistant"),
    parent_tool_use_id,
    error: z.string().optional(),
    message: z.object({ id: z.string(), content: AssistantContent }),
  }),
  UserMessage,
  z.object({
    type: z.literal("system"),
    subtype: z.literal("api_retry"),
    attempt: z.number(),
    error: z.string(),
    error_status: z.number().nullish(),
  }),
  // The turn ends on this one, so no detail of it may fail the parse.
  z.object({
    type: z.literal("result"),
    is_error: z.boolean(),
    result: z.string().optional().catch(undefined),
    errors: z.array(z.string()).catch([]),
    api_error_status: z.number().optional().catch(undefined),
    usage: TurnUsage.optional().catch(undefined),
    model_usage_since_last_result: z.record(z.string(), ModelUsage).optional().catch(undefined),
  }),
  z.object({ type: z.literal("control_request"), request_id: z.string(), request: z.unknown() }),
  z.object({
    type: z.literal("control_response"),
    response: z.object({ request_id: z.string(), error: z.string().optional() }),
  }),
]);
export type Message = z.infer<typeof Message>;
export type MessageOf<Type extends Message["type"]> = Extract<Message, { type: Type }>;

const ToolRequest = z.object({ tool_name: z.string(), tool_use_id: z.string() });

export const ControlRequest = z.discriminatedUnion("subtype", [
  z.object({
    subtype: z.literal("hook_callback"),
    input: ToolRequest.extend({ tool_input: ToolInput, cwd: z.string() }),
  }),
  ToolRequest.extend({ subtype: z.literal("can_use_tool"), input: ToolInput }),
]);
export type ControlRequest = z.infer<typeof ControlRequest>;
