import * as z from "zod";

const text = z.string();
const call = { id: text, status: text };

export const Change = z.object({
  path: text,
  kind: z.object({ type: z.enum(["add", "delete", "update"]), move_path: text.nullish() }),
  diff: text,
});
export type Change = z.infer<typeof Change>;

/** The items of a thread that are tool calls. */
export const ToolItem = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("commandExecution"),
    ...call,
    command: text,
    cwd: text,
    aggregatedOutput: text.nullish(),
  }),
  z.object({ type: z.literal("fileChange"), ...call, changes: z.array(Change) }),
  z.object({
    type: z.literal("mcpToolCall"),
    ...call,
    server: text,
    tool: text,
    arguments: z.unknown(),
    result: z.object({ content: z.array(z.object({ text: text.optional() })) }).nullish(),
    error: z.object({ message: text }).nullish(),
  }),
  z.object({ type: z.literal("collabAgentToolCall"), ...call, tool: text, prompt: text.nullish() }),
  z.object({ type: z.literal("webSearch"), id: text, query: text }),
  z.object({ type: z.literal("imageView"), id: text, path: text }),
]);
export type ToolItem = z.infer<typeof ToolItem>;

export const TurnError = z.object({
  message: text,
  additionalDetails: text.nullish(),
  codexErrorInfo: z
    .union([text, z.record(text, z.object({ httpStatusCode: z.number().nullish() }))])
    .optional()
    .catch(undefined),
});
export type TurnError = z.infer<typeof TurnError>;

const Tokens = z.object({ totalTokens: z.int(), inputTokens: z.int(), outputTokens: z.int() });

function message<Method extends string, Shape extends z.ZodRawShape>(
  methods: Method[],
  shape: Shape,
): z.ZodObject<{ method: z.ZodLiteral<Method>; params: z.ZodObject<Shape & { threadId: z.ZodString }> }> {
  return z.object({ method: z.literal(methods), params: z.object({ ...shape, threadId: text }) });
}

/** What `codex app-server` tells us, as far as we use it. `codex app-server generate-ts` prints all of it. */
export const Notification = z.discriminatedUnion("method", [
  message(["item/agentMessage/delta", "item/reasoning/summaryTextDelta", "item/reasoning/textDelta"], {
    itemId: text,
    delta: text,
  }),
  message(["item/reasoning/summaryPartAdded"], {}),
  message(["item/started", "item/completed"], {
    item: z.union([ToolItem, z.object({ type: z.literal("agentMessage"), id: text, text })]),
  }),
  message(["turn/plan/updated"], {
    plan: z.array(z.object({ step: text, status: z.enum(["pending", "inProgress", "completed"]) })),
  }),
  message(["thread/tokenUsage/updated"], { turnId: text, tokenUsage: z.object({ total: Tokens, last: Tokens }) }),
  message(["error"], { error: TurnError, willRetry: z.boolean() }),
  message(["turn/started", "turn/completed"], {
    turn: z.object({ id: text, status: text, error: TurnError.optional().catch(undefined) }),
  }),
]);
export type Notification = z.infer<typeof Notification>;

/** What it asks. Any other request is refused. */
export const Request = z.discriminatedUnion("method", [
  message(["item/commandExecution/requestApproval"], {
    itemId: text,
    kind: text.optional(),
    command: text.nullish(),
    cwd: text.nullish(),
    reason: text.nullish(),
    networkApprovalContext: z.unknown().optional(),
    additionalPermissions: z.unknown().optional(),
  }),
  message(["item/fileChange/requestApproval"], { itemId: text }),
  message(["mcpServer/elicitation/request"], {
    serverName: text,
    _meta: z.object({ codex_approval_kind: z.literal("mcp_tool_call"), tool_params: z.unknown().optional() }),
  }),
  message(["item/tool/requestUserInput"], {
    questions: z.array(
      z.object({ id: text, question: text, options: z.array(z.object({ label: text, description: text })).nullish() }),
    ),
  }),
]);
export type Request = z.infer<typeof Request>;

export const ThreadResponse = z.object({ thread: z.object({ id: text }) });
export const AccountResponse = z.object({ account: z.unknown(), requiresOpenaiAuth: z.boolean() });
