import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { daemonClient } from "../../daemon/local/client";
import { TOOLS } from "../../daemon/tools/definitions";
import manifest from "../../package.json";
import { AGENTPLANE_TOOL_NAMES, WORKSPACE_TOOL_NAMES } from "../../protocol";
import { RUN_VARIABLE } from "../../state/home";
import type { Invocation } from "../invocation";

/** The MCP server that each agent is given. It holds no credential: the daemon acts for it. */
export async function serveWorkspaceTools({ home, options }: Invocation<{ thread: boolean }>): Promise<void> {
  const token = process.env[RUN_VARIABLE] ?? "";
  const server = new McpServer({ name: "muster", version: manifest.version });
  for (const name of options.thread ? WORKSPACE_TOOL_NAMES : AGENTPLANE_TOOL_NAMES) {
    const { description, input, readOnly } = TOOLS[name];
    server.registerTool(
      name,
      { description, inputSchema: input.shape, annotations: { readOnlyHint: readOnly } },
      async (given: unknown, { signal }: { signal: AbortSignal }) => {
        const result = await daemonClient(home, signal)("useTool", { token, name, input: given });
        return { content: [{ type: "text" as const, text: JSON.stringify(result) }] };
      },
    );
  }
  await server.connect(new StdioServerTransport());
}
