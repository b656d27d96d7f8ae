import * as z from "zod";
import { reasonForText } from "../failure";
import { editing, NAMES_ONLY, onFile, readCall, type Reader, reader, shellCommand, writing } from "../tool-readers";
import { workspaceReaders } from "../workspace-tools";
import type { Dialect } from "./dialect";

const text = z.string();

const READERS: Record<string, Reader> = {
  ...workspaceReaders("__"),
  shell: shellCommand,
  write: reader(z.object({ path: text, content: text }), ({ path, content }, site) => writing(path, content, site)),
  edit: reader(z.object({ path: text, before: text, after: text }), ({ path, before, after }, site) =>
    editing(path, [{ oldText: before, newText: after }], site),
  ),
  tree: reader(z.object({ path: text }), ({ path }, site) => ({
    ...onFile("search", "List", path, site),
    ...NAMES_ONLY,
  })),
  analyze: reader(z.object({ path: text }), ({ path }, site) => onFile("search", "Analyze", path, site)),
};

const ToolName = z
  .object({ goose: z.object({ toolCall: z.object({ toolName: text }) }) })
  .transform(({ goose }) => goose.toolCall.toolName);

const ActiveRun = z.object({ goose: z.object({ activeRunId: text }) });

const MessageUsage = z.object({
  update: z.object({
    sessionUpdate: z.literal("message_usage"),
    usage: z.object({ inputTokens: z.int().optional(), outputTokens: z.int().optional(), cost: z.number().optional() }),
  }),
});

/** Goose gives up on a model request by saying so, in one chunk, and then ends the turn as if all were well. */
const GIVING_UP = [
  /^Ran into this error[^:]*: ([^]*)\.\n\nPlease (retry|try again)/,
  /^([^]+)\n\nPlease resend your message to try again\.$/,
  /^(The model returned an empty response)\. Please resend/,
];

export const gooseDialect: Dialect = {
  capabilities: { _meta: { goose: { customNotifications: true } } },
  signedOut: /Failed to resolve (provider|model)/,
  reports: {
    method: "_goose/unstable/session/update",
    schema: MessageUsage.transform(({ update: { usage } }) => {
      const { cost: costUsd, ...tokens } = usage;
      return { type: "usage" as const, ...tokens, costUsd };
    }),
  },
  refine(call, { _meta, rawInput: input }, site) {
    const name = ToolName.safeParse(_meta).data;
    return name ? readCall(READERS, { id: call.id, name, input }, site) : call;
  },
  steering(update) {
    const expectedRunId = ActiveRun.safeParse(update._meta).data?.goose.activeRunId;
    return expectedRunId ? { method: "_goose/unstable/session/steer", params: { expectedRunId } } : undefined;
  },
  // A sub-agent of Goose asks for nothing.
  forbids: ({ _meta }) => /^(summon__)?delegate$/.test(ToolName.safeParse(_meta).data ?? ""),
  disguised(channel, chunk) {
    const text = channel === "text" && GIVING_UP.map((pattern) => pattern.exec(chunk)?.[1]).find(Boolean);
    return text ? { type: "failure", text, reason: reasonForText(text) } : undefined;
  },
};
