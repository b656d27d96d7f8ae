import { WORKSPACE_TOOL_NAMES } from "../protocol/tools";
import { TAG_VARIABLE } from "./process-tree";
import type { Launch, Program } from "./session";
import type { Reader } from "./tool-readers";

export const WORKSPACE_SERVER = "muster";

/** A further double underscore would mean another server, whose name only begins like ours. */
const QUALIFIED_NAME = new RegExp(`^mcp__${WORKSPACE_SERVER}__[a-z]+(_[a-z]+)*$`);

/** Whether `mcp__SERVER__TOOL` names a tool of the workspace server. */
export function isWorkspaceTool(name: string): boolean {
  return QUALIFIED_NAME.test(name);
}

/** Agents trim the environment of their MCP servers, so the tag is passed on by hand. */
export function workspaceServer({ workspaceTools, tag }: Launch): Program | undefined {
  return workspaceTools && { ...workspaceTools, env: { ...workspaceTools.env, [TAG_VARIABLE]: tag } };
}

/**
 * The workspace tools, for agents whose tool names do not show where the server's name ends: another server could
 * make a name that only begins like ours.
 */
export function workspaceReaders(separator: string): Record<string, Reader> {
  return Object.fromEntries(
    WORKSPACE_TOOL_NAMES.map((title) => [WORKSPACE_SERVER + separator + title, () => ({ kind: "workspace", title })]),
  );
}
