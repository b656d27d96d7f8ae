import { existsSync } from "node:fs";
import { relative, sep } from "node:path";
import * as z from "zod";
import type { ToolCall } from "../../protocol";
import { isWorkspaceTool } from "../workspace-tools";
import type { ToolUse } from "./messages";
import { locate, type Place, searched, showableText } from "./paths";

type Reading = Pick<ToolCall, "kind"> & Partial<ToolCall>;
type Reader = (input: unknown, place: Place) => Reading | undefined;

/** Input that does not fit its schema is not read at all, and so becomes `other`. */
function reader<Input>(schema: z.ZodType<Input>, read: (input: Input, place: Place) => Reading): Reader {
  return (input, place) => {
    const parsed = schema.safeParse(input);
    return parsed.success ? read(parsed.data, place) : undefined;
  };
}

const text = z.string();
const internal: Reader = () => ({ kind: "internal" });

const shell = reader(z.object({ command: text, dangerouslyDisableSandbox: z.boolean().optional() }), (input) => ({
  kind: "execute",
  title: input.command,
  command: input.command,
  ...(!input.dangerouslyDisableSandbox && { input: undefined }),
}));

/** A built-in sub-agent touches nothing but through calls of its own. A custom one, or a worktree, may. */
const subagent = reader(
  z.object({
    description: text,
    subagent_type: z.enum(["general-purpose", "Explore", "Plan"]).optional(),
    isolation: z.never().optional(),
  }),
  ({ description }) => ({ kind: "internal", title: `Sub-agent: ${description}` }),
);

const READERS: Record<string, Reader> = {
  Read: reader(z.object({ file_path: text }), ({ file_path }, place) => onFile("read", "Read", file_path, place)),
  Glob: reader(z.object({ pattern: text, path: text.optional() }), ({ pattern, path }, place) => ({
    kind: "search",
    title: `Find ${pattern}`,
    paths: searched(path, pattern, place),
  })),
  Grep: reader(z.object({ pattern: text, path: text.optional(), glob: text.optional() }), (input, place) => ({
    kind: "search",
    title: `Search for ${input.pattern}`,
    paths: searched(input.path, input.glob ?? "", place),
  })),
  Write: reader(z.object({ file_path: text, content: text }), ({ file_path, content }, place) => {
    const path = locate(file_path, place);
    const oldText = existsSync(path) ? showableText(path, place.root) : null;
    if (oldText === undefined) return onFile("edit", "Overwrite", path, place);
    return { ...onFile("edit", "Write", path, place), edits: [{ path, oldText, newText: content }], input: undefined };
  }),
  Edit: reader(
    z.object({ file_path: text, old_string: text, new_string: text, replace_all: z.boolean().optional() }),
    ({ file_path, old_string, new_string, replace_all }, place) => ({
      ...onFile("edit", replace_all ? "Replace every match in" : "Edit", file_path, place),
      edits: [{ path: locate(file_path, place), oldText: old_string, newText: new_string }],
      ...(!replace_all && { input: undefined }),
    }),
  ),
  NotebookEdit: reader(z.object({ notebook_path: text }), (input, place) =>
    onFile("edit", "Edit", input.notebook_path, place),
  ),
  Bash: shell,
  PowerShell: shell,
  WebFetch: reader(z.object({ url: text }), ({ url }) => ({ kind: "fetch", title: `Fetch ${url}` })),
  WebSearch: reader(z.object({ query: text }), ({ query }) => ({
    kind: "fetch",
    title: `Search the web for ${query}`,
  })),
  Agent: subagent,
  Task: subagent,
  TodoWrite: internal,
  ToolSearch: internal,
  EnterPlanMode: internal,
};

export function toToolCall({ id, name, input }: ToolUse, place: Place): ToolCall {
  const call: ToolCall = { id, kind: "other", title: name, paths: [], input: JSON.stringify(input) };
  if (place.hasWorkspaceTools && isWorkspaceTool(name)) {
    return { ...call, kind: "workspace", title: name.slice(name.lastIndexOf("__") + 2) };
  }
  return { ...call, ...READERS[name]?.(input, place) };
}

function onFile(kind: ToolCall["kind"], verb: string, file: string, place: Place): Reading {
  const path = locate(file, place);
  return {
    kind,
    title: `${verb} ${path.startsWith(place.root + sep) ? relative(place.root, path) : path}`,
    paths: [path],
  };
}
