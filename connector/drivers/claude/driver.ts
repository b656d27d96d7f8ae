import { randomUUID } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { spawnAgent } from "../agent-process";
import { openSession } from "../conversation";
import { RunFailure } from "../failure";
import type { AgentSession, Launch } from "../session";
import { WORKSPACE_SERVER, workspaceServer } from "../workspace-tools";
import { ClaudeConversation } from "./conversation";

const PROTOCOL_ARGS = [
  "--print",
  "--input-format=stream-json",
  "--output-format=stream-json",
  "--verbose",
  "--include-partial-messages",
  "--permission-prompt-tool=stdio",
];

/** Drives Claude Code through its own protocol, which starts far sooner than its ACP adapter. */
export async function startClaude(launch: Launch, signal: AbortSignal): Promise<AgentSession> {
  // In a file, since the server's environment is private and a command line is not.
  const folder = await mkdtemp(join(tmpdir(), "muster-claude-"));
  const mcpConfig = join(folder, "mcp.json");

  async function start(id: string, resumed: boolean): Promise<AgentSession> {
    const session = resumed ? `--resume=${id}` : `--session-id=${id}`;
    const agent = await spawnAgent(launch, [...PROTOCOL_ARGS, `--mcp-config=${mcpConfig}`, session]);
    const { cwd, program, workspaceTools } = launch;
    const place = { root: cwd, cwd, home: program.env.HOME ?? homedir(), hasWorkspaceTools: !!workspaceTools };
    return openSession(agent, signal, () => new ClaudeConversation(agent, place, id, resumed).initialize());
  }

  try {
    const server = workspaceServer(launch);
    const mcpServers = server ? { [WORKSPACE_SERVER]: { ...server, alwaysLoad: true } } : {};
    await writeFile(mcpConfig, JSON.stringify({ mcpServers }));
    const resumed = launch.resumeId && (await start(launch.resumeId, true).catch(unlessMissing));
    return resumed || (await start(randomUUID(), false));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function unlessMissing(error: unknown): undefined {
  const missing = error instanceof RunFailure && /No conversation found|requires a valid session/.test(error.message);
  if (!missing) throw error;
}
