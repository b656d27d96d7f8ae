import { relative } from "node:path";
import { split } from "shlex";
import type { FileEdit, ToolCall } from "../../protocol";
import { showableText } from "../paths";
import type { Launch } from "../session";
import { WORKSPACE_SERVER } from "../workspace-tools";
import type { Change, ToolItem } from "./messages";

/** The model may name any program as its shell. Only the system's own is left out of what people see. */
const IN_SYSTEM_SHELL = /^(\/usr|\/usr\/local|\/opt\/homebrew)?\/bin\/(ba|z)?sh -l?c /;

export function toToolCall(item: ToolItem, launch: Launch): ToolCall {
  const call = { id: item.id, paths: [] };
  switch (item.type) {
    case "commandExecution":
      return commandCall(item.id, item.command, item.cwd === launch.cwd ? undefined : item.cwd);
    case "fileChange": {
      const paths = item.changes.flatMap(({ path, kind }) => (kind.move_path ? [path, kind.move_path] : path));
      const title = item.changes.map((change) => describe(change, launch.cwd)).join(", ");
      return {
        ...call,
        kind: "edit",
        title,
        paths,
        edits: item.changes.flatMap((change) => editsOf(change, launch.cwd)),
      };
    }
    case "mcpToolCall": {
      const ours = item.server === WORKSPACE_SERVER && launch.workspaceTools;
      const title = ours ? item.tool : `${item.server}: ${item.tool}`;
      return { ...call, kind: ours ? "workspace" : "other", title, input: JSON.stringify(item.arguments) };
    }
    case "collabAgentToolCall":
      return {
        ...call,
        kind: "internal",
        title: `Sub-agent: ${item.tool}`,
        input: JSON.stringify({ prompt: item.prompt }),
      };
    case "webSearch":
      return { ...call, kind: "fetch", title: `Search the web for ${item.query}` };
    case "imageView":
      return { ...call, kind: "read", title: `View ${item.path}`, paths: [item.path] };
  }
}

function scriptIn(line: string): string | undefined {
  try {
    const [, , script, ...more] = IN_SYSTEM_SHELL.test(line) ? split(line) : [];
    return more.length === 0 ? script : undefined;
  } catch {
    // A quote is left open.
    return undefined;
  }
}

/** `details` are what an approver must know besides the command, where they have a value. */
export function commandCall(id: string, line: string, cwd?: string | null, details: object = {}): ToolCall {
  const command = scriptIn(line) ?? line;
  const given = Object.entries(details).filter(([, value]) => value != null);
  const input = given.length > 0 && { input: JSON.stringify(Object.fromEntries(given)) };
  return { id, kind: "execute", title: command, paths: [], command, ...(cwd && { cwd }), ...input };
}

function describe({ path, kind }: Change, root: string): string {
  if (kind.move_path) return `Move ${relative(root, path)} to ${relative(root, kind.move_path)}`;
  return `${{ add: "Write", delete: "Delete", update: "Edit" }[kind.type]} ${relative(root, path)}`;
}

/** `diff` is the whole text of a file that is added or deleted, and bare hunks for one that is updated. */
function editsOf({ path, kind, diff }: Change, root: string): FileEdit[] {
  // Adding a file also overwrites one.
  if (kind.type === "add") return [{ path, oldText: showableText(path, root) ?? null, newText: diff }];
  if (kind.type === "delete") return [{ path, oldText: diff, newText: "" }];
  const side = (hunk: string, sign: string): string =>
    hunk
      .split(/(?<=\n)/)
      .flatMap((line) => (line.startsWith(" ") || line.startsWith(sign) ? line.slice(1) : []))
      .join("");
  const [, ...hunks] = diff.split(/^@@.*\n/m);
  return hunks.map((hunk) => ({ path, oldText: side(hunk, "-"), newText: side(hunk, "+") }));
}

export function outputOf(item: ToolItem): string {
  if (item.type === "commandExecution") return item.aggregatedOutput ?? "";
  if (item.type !== "mcpToolCall") return "";
  return item.error?.message ?? item.result?.content.flatMap(({ text }) => text ?? []).join("\n") ?? "";
}
