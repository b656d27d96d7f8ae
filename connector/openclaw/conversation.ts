import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type * as acp from "@agentclientprotocol/sdk/unstable";
import {
  resolveAgentWorkspaceDir,
  resolveDefaultAgentId,
  resolveDefaultModelForAgent,
} from "openclaw/plugin-sdk/agent-runtime";
import { SessionManager } from "openclaw/plugin-sdk/agent-sessions";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { showableText } from "../drivers/paths";
import { readStored } from "../platform/stored";
import { current, NO_TIMEOUT_MS } from "./current";
import type { Config, Options, PluginApi } from "./host";
import { reportsOfError, reportsOfResult } from "./outcome";
import { PluginTurn } from "./turn";

/**
 * A conversation with the person's OpenClaw agent: its logins, workspace, skills and plugins. The transcript is kept
 * apart from OpenClaw's own sessions, which belong to a gateway that may be running.
 */
export class Conversation {
  private readonly file: string;
  private readonly config: Config;
  private transcript: SessionManager;
  private running?: AbortController;

  constructor(
    private readonly api: PluginApi,
    private readonly options: Options,
    private readonly session: acp.ResumeSessionRequest,
  ) {
    mkdirSync(options.conversations, { recursive: true, mode: 0o700 });
    this.file = join(options.conversations, `${encodeURIComponent(session.sessionId)}.json`);
    this.config = withServers(api.config, session.mcpServers ?? []);
    this.transcript = SessionManager.inMemory(session.cwd);
  }

  /** Returns whether there was a transcript to go on from. */
  restore(): boolean {
    const entries = readStored(z.array(z.unknown()), this.file);
    if (entries) this.transcript = SessionManager.fromEntries(entries, this.session.cwd);
    return !!entries;
  }

  async prompt(prompt: string, client: acp.AgentContext): Promise<acp.StopReason> {
    const {
      config,
      session: { sessionId, cwd },
    } = this;
    const running = new AbortController();
    const turn = new PluginTurn(client, sessionId, running);
    this.running = running;
    current.turn = turn;
    try {
      const agentId = this.options.agent ?? resolveDefaultAgentId(config);
      const result = await this.api.runtime.agent.runEmbeddedAgent({
        ...resolveDefaultModelForAgent({ cfg: config, agentId }),
        config,
        agentId,
        workspaceDir: resolveAgentWorkspaceDir(config, agentId),
        cwd,
        sessionId,
        sessionKey: `agent:${agentId}:muster:${sessionId}`,
        sessionManager: this.transcript,
        sessionPersistence: "detached",
        // Another harness would run tools of its own.
        agentHarnessRuntimeOverride: "openclaw",
        runId: randomUUID(),
        trigger: "user",
        prompt,
        extraSystemPrompt: projectInstructions(cwd),
        reasoningLevel: "stream",
        timeoutMs: NO_TIMEOUT_MS,
        abortSignal: running.signal,
        onAgentEvent: (event: unknown) => turn.observe(event),
        onReasoningStream: ({ text = "" }: { text?: string }) => turn.write("agent_thought_chunk", text),
      });
      reportsOfResult(result).forEach((report) => turn.report(report));
    } catch (error) {
      if (!running.signal.aborted) reportsOfError(error).forEach((report) => turn.report(report));
    }
    await this.save();
    return running.signal.aborted ? "cancelled" : "end_turn";
  }

  async cancel(): Promise<void> {
    // First, since the connector does not wait long for a stopped run.
    await this.save();
    this.running?.abort();
  }

  private save(): Promise<void> {
    return writeFileAtomic(this.file, JSON.stringify(this.transcript.getPersistedEntries()));
  }
}

/** OpenClaw reads only the AGENTS.md of its own workspace. */
function projectInstructions(cwd: string): string | undefined {
  const text = showableText(join(cwd, "AGENTS.md"), cwd);
  return text && `The AGENTS.md of the working directory:\n\n${text}`;
}

function withServers(config: Config, servers: acp.McpServer[]): Config {
  const ours = servers.flatMap((server) => {
    if (!("command" in server)) return [];
    const env = Object.fromEntries(server.env.map(({ name, value }) => [name, value]));
    return [
      [server.name, { command: server.command, args: server.args, env, requestTimeoutMs: NO_TIMEOUT_MS }] as const,
    ];
  });
  return { ...config, mcp: { ...config.mcp, servers: { ...config.mcp?.servers, ...Object.fromEntries(ours) } } };
}
