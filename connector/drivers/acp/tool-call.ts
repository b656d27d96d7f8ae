import type { ToolCallUpdate, ToolKind as AcpKind } from "@agentclientprotocol/sdk/unstable";
import * as z from "zod";
import type { ToolCall, ToolKind } from "../../protocol";
import { isWorkspaceTool } from "../workspace-tools";

const KINDS: Record<AcpKind, ToolKind> = {
  read: "read",
  search: "search",
  edit: "edit",
  delete: "edit",
  move: "edit",
  execute: "execute",
  fetch: "fetch",
  // Agents also file their sub-agents under `think`, so it is no promise that nothing is touched.
  think: "other",
  switch_mode: "other",
  other: "other",
};

const ShellInput = z.object({ command: z.string() });

/** An update carries only the fields that changed. */
export function merge(known: ToolCallUpdate | undefined, update: ToolCallUpdate): ToolCallUpdate {
  const changes = Object.fromEntries(Object.entries(update).filter(([, value]) => value != null));
  return { toolCallId: update.toolCallId, ...known, ...changes };
}

export function toToolCall(source: ToolCallUpdate): ToolCall {
  const kind = isWorkspaceTool(source.name ?? "") ? "workspace" : KINDS[source.kind ?? "other"];
  const edits = (source.content ?? [])
    .filter((item) => item.type === "diff")
    .map(({ path, oldText, newText }) => ({ path, oldText: oldText ?? null, newText }));
  const shell = kind === "execute" ? ShellInput.safeParse(source.rawInput).data : undefined;
  const saidInFull = edits.length > 0 || (ShellInput.strict().safeParse(source.rawInput).success && shell);
  return {
    id: source.toolCallId,
    kind,
    title: source.title ?? source.name ?? "Tool call",
    paths: [...new Set([...(source.locations ?? []), ...edits].map(({ path }) => path))],
    ...shell,
    ...(edits.length > 0 && { edits }),
    ...(source.rawInput != null && !saidInFull && { input: JSON.stringify(source.rawInput) }),
  };
}

export function textOf({ content }: ToolCallUpdate): string {
  return (content ?? [])
    .flatMap((item) => (item.type === "content" && item.content.type === "text" ? item.content.text : []))
    .join("\n");
}

export function outputOf(source: ToolCallUpdate): string {
  const { rawOutput } = source;
  if (rawOutput == null) return textOf(source);
  return textOf(source) || (typeof rawOutput === "string" ? rawOutput : JSON.stringify(rawOutput));
}
