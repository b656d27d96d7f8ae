import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { daemonClient } from "../../daemon/local/client";
import { TOOLS } from "../../daemon/tools/definitions";
import manifest from "../../package.json";
import { WORKSPACE_TOOL_NAMES } from "../../protocol";
import { RUN_VARIABLE } from "../../state/home";
import type { Invocation } from "../invocation";

/** The MCP server that each agent in a thread is given. It holds no credential: the daemon acts for it. */
export async function serveWorkspaceTools({ home }: Invocation): Promise<void> {
  const token = process.env[RUN_VARIABLE] ?? "";
  const server = new McpServer({ name: "muster", version: manifest.version });
  for (const name of WORKSPACE_TOOL_NAMES) {
    const { description, input, readOnly } = TOOLS[name];
    server.registerTool(
      name,
      { description, inputSchema: input.shape, annotations: { readOnlyHint: readOnly } },
      async (given: unknown) => {
        const result = await daemonClient(home)("useTool", { token, name, input: given });
        return { content: [{ type: "text" as const, text: JSON.stringify(result) }] };
      },
    );
  }
  await server.connect(new StdioServerTransport());
}
