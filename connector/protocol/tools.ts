/** The workspace tools that the connector serves to agents. Drivers recognise them by these names. */
export const WORKSPACE_TOOL_NAMES = ["read_history", "search", "get_file", "post", "attach"] as const;
export type WorkspaceToolName = (typeof WORKSPACE_TOOL_NAMES)[number];
