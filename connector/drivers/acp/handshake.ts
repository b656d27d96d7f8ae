import * as acp from "@agentclientprotocol/sdk/unstable";
import { RunFailure } from "../failure";
import type { Launch } from "../session";
import { WORKSPACE_SERVER, workspaceServer } from "../workspace-tools";
import type { Dialect } from "./dialect";
import { requestFailure } from "./errors";

/** Continues the launch's conversation where the agent still has it, and starts a new one otherwise. */
export async function handshake(
  agent: acp.ClientContext,
  launch: Launch,
  dialect: Dialect,
): Promise<{ id: string; resumed: boolean }> {
  const { protocolVersion, agentCapabilities: can } = await agent.request("initialize", {
    protocolVersion: acp.PROTOCOL_VERSION,
    clientCapabilities: dialect.capabilities ?? {},
  });
  if (protocolVersion !== acp.PROTOCOL_VERSION) {
    const message = `The agent speaks ACP version ${protocolVersion}, and the connector version ${acp.PROTOCOL_VERSION}.`;
    throw new RunFailure("agent_error", message, "Update the older of the two.");
  }

  const place: acp.NewSessionRequest = { cwd: launch.cwd, mcpServers: mcpServers(launch) };
  // Both restore the conversation, but loading also replays it to us.
  const restore = can?.sessionCapabilities?.resume ? "session/resume" : can?.loadSession && "session/load";
  if (launch.resumeId && restore) {
    try {
      await agent.request(restore, { ...place, sessionId: launch.resumeId });
      return { id: launch.resumeId, resumed: true };
    } catch (error) {
      // Agents agree on no code for a missing conversation. An expired login must not cost us one that exists.
      if (!(error instanceof acp.RequestError) || requestFailure(error, dialect).failure.reason !== "agent_error") {
        throw error;
      }
    }
  }
  const { sessionId } = await agent.request("session/new", place);
  return { id: sessionId, resumed: false };
}

function mcpServers(launch: Launch): acp.McpServer[] {
  const server = workspaceServer(launch);
  if (!server) return [];
  const env = Object.entries(server.env).map(([name, value]) => ({ name, value }));
  return [{ ...server, name: WORKSPACE_SERVER, env }];
}
