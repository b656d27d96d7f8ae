import manifest from "../../package.json";
import { spawnAgent } from "../agent-process";
import { type Conversation, openSession } from "../conversation";
import { agentFailure, asFailure } from "../failure";
import type { AgentSession, Launch, Turn } from "../session";
import { WORKSPACE_SERVER, workspaceServer } from "../workspace-tools";
import { AccountResponse, Notification, Request, ThreadResponse } from "./messages";
import { Rpc } from "./rpc";
import { CodexTurn } from "./turn";

/** Drives Codex through its app server, which unlike its ACP adapter can be made to ask for every command. */
export async function startCodex(launch: Launch, signal: AbortSignal): Promise<AgentSession> {
  const agent = await spawnAgent(launch);
  return openSession(agent, signal, () => converse(new Rpc(agent), launch));
}

async function converse(rpc: Rpc, launch: Launch): Promise<Conversation> {
  const clientInfo = { name: "muster", title: "Muster", version: manifest.version };
  await rpc.request("initialize", { clientInfo, capabilities: { experimentalApi: true } });
  rpc.send({ method: "initialized" });
  const { account, requiresOpenaiAuth } = AccountResponse.parse(await rpc.request("account/read", {}));
  if (requiresOpenaiAuth && !account) throw agentFailure("auth", "Nobody is signed in to Codex.");
  const { id: threadId, resumed } = await openThread(rpc, launch);

  let current: CodexTurn | undefined;
  async function run(turn: Turn): Promise<void> {
    const codexTurn = new CodexTurn(turn, threadId, launch, rpc);
    current = codexTurn;
    await new Promise<void>((resolve, reject) => {
      rpc.peer = {
        asked: async (request) => codexTurn.tools.answer(Request.parse(request)),
        notified(message) {
          const notification = Notification.safeParse(message).data;
          try {
            if (notification && codexTurn.receive(notification)) resolve();
          } catch (error) {
            reject(asFailure(error));
          }
        },
      };
      rpc.request("turn/start", { threadId, input: [{ type: "text", text: turn.text }] }).catch(reject);
    }).finally(() => (rpc.peer = undefined));
    // Nothing may go on after its turn: there would be no run to show it in.
    await rpc.request("thread/backgroundTerminals/clean", { threadId }).catch(() => {});
  }

  // Codex leaves a running command alive. It ends with the process tree, which follows every interruption.
  const interrupt = (): void => void rpc.request("turn/interrupt", { threadId, turnId: current?.id }).catch(() => {});
  return { id: threadId, resumed, run, interrupt };
}

async function openThread(rpc: Rpc, launch: Launch): Promise<{ id: string; resumed: boolean }> {
  const server = workspaceServer(launch);
  // A tool of ours may wait for a person, and keeps its own time.
  const ours = server && { ...server, required: true, tool_timeout_sec: 86_400, default_tools_approval_mode: "prompt" };
  const settings = {
    cwd: launch.cwd,
    approvalPolicy: "untrusted",
    // Otherwise the person's settings could let a model answer in our place.
    approvalsReviewer: "user",
    sandbox: "workspace-write",
    config: ours ? { [`mcp_servers.${WORKSPACE_SERVER}`]: ours } : {},
  };
  if (launch.resumeId) {
    try {
      await rpc.request("thread/resume", { ...settings, threadId: launch.resumeId, excludeTurns: true });
      return { id: launch.resumeId, resumed: true };
    } catch (error) {
      if (!/no rollout found|not found|invalid (thread|session) id/i.test(asFailure(error).message)) throw error;
    }
  }
  return { id: ThreadResponse.parse(await rpc.request("thread/start", settings)).thread.id, resumed: false };
}
