import { AGENTPLANE_TOOL_NAMES } from "./agentplane";

const THREAD_TOOL_NAMES = ["read_history", "search", "get_file", "post", "attach"] as const;

/** The workspace tools that the connector serves to agents. Drivers recognise them by these names. */
export const WORKSPACE_TOOL_NAMES = [...THREAD_TOOL_NAMES, ...AGENTPLANE_TOOL_NAMES] as const;
export type WorkspaceToolName = (typeof WORKSPACE_TOOL_NAMES)[number];
