import * as z from "zod";
import type { ToolCall } from "../../protocol";
import { absolutePath, searched } from "../paths";
import {
  fetching,
  internal,
  matching,
  NAMES_ONLY,
  onFile,
  readCall,
  type Reader,
  reader,
  type Site,
  webSearch,
  writing,
} from "../tool-readers";
import { isWorkspaceTool } from "../workspace-tools";
import type { ToolUse } from "./messages";

export interface Place extends Site {
  hasWorkspaceTools: boolean;
}

const text = z.string();

const ShellInput = z.object({ command: text, dangerouslyDisableSandbox: z.boolean().optional() });

const shell = reader(ShellInput, (input, { cwd, root }) => ({
  kind: "execute",
  title: input.command,
  command: input.command,
  ...(cwd !== root && { cwd }),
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
  Read: reader(z.object({ file_path: text }), ({ file_path }, place) =>
    onFile("read", "Read", absolutePath(file_path, place), place),
  ),
  Glob: reader(z.object({ pattern: text, path: text.optional() }), ({ pattern, path }, place) => ({
    kind: "search",
    title: `Find ${pattern}`,
    paths: searched(path, pattern, place),
    ...NAMES_ONLY,
  })),
  Grep: reader(z.object({ pattern: text, path: text.optional(), glob: text.optional() }), (input, place) => ({
    kind: "search",
    title: `Search for ${input.pattern}`,
    paths: searched(input.path, input.glob ?? "", place),
    ...matching(input.glob),
  })),
  Write: reader(z.object({ file_path: text, content: text }), ({ file_path, content }, place) =>
    writing(absolutePath(file_path, place), content, place),
  ),
  Edit: reader(
    z.object({ file_path: text, old_string: text, new_string: text, replace_all: z.boolean().optional() }),
    ({ file_path, old_string, new_string, replace_all }, place) => ({
      ...onFile("edit", replace_all ? "Replace every match in" : "Edit", absolutePath(file_path, place), place),
      edits: [{ path: absolutePath(file_path, place), oldText: old_string, newText: new_string }],
      ...(!replace_all && { input: undefined }),
    }),
  ),
  NotebookEdit: reader(z.object({ notebook_path: text }), (input, place) =>
    onFile("edit", "Edit", absolutePath(input.notebook_path, place), place),
  ),
  Bash: shell,
  // Its input stays, so that the policy does not take it for a plain command of a POSIX shell.
  PowerShell: reader(ShellInput, ({ command }, { cwd }) => ({ kind: "execute", title: command, command, cwd })),
  WebFetch: fetching,
  WebSearch: webSearch,
  Agent: subagent,
  Task: subagent,
  TodoWrite: internal,
  ToolSearch: internal,
  EnterPlanMode: internal,
};

export function toToolCall(use: ToolUse, place: Place): ToolCall {
  const call = readCall(READERS, use, place);
  if (!place.hasWorkspaceTools || !isWorkspaceTool(use.name)) return call;
  return { ...call, kind: "workspace", title: use.name.slice(use.name.lastIndexOf("__") + 2) };
}
