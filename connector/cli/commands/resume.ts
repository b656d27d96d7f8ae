import { execa } from "execa";
import { daemonClient, daemonStatus } from "../../daemon/local/client";
import { conversationKey, ConversationStore } from "../../runner/conversations";
import { agentEnvironment } from "../../runner/environment";
import { agentNamed, agentType } from "../../state/agents";
import { configFile } from "../../state/config";
import { ConnectorError } from "../../state/errors";
import type { Invocation } from "../invocation";

/** Opens an agent's conversation in a thread in that agent's own terminal interface, under its own prompts. */
export async function resume({ home, terminal, args: [name = "", threadId = ""], options }: Invocation): Promise<void> {
  const config = configFile(home).read();
  const agent = agentNamed(config, name);
  const entry = agentType(agent.type);
  if (!entry.bin || !entry.resumeArgs) {
    throw new ConnectorError("refused", `${entry.title} cannot continue a conversation in a terminal.`);
  }
  const store = new ConversationStore(home);
  const keys = Object.keys(agent.workspaces).map((deviceId) =>
    conversationKey(deviceId, agent.name, threadId.trim().toLowerCase()),
  );
  const key = keys.find((candidate) => store.load(candidate)) ?? "";
  const { sessionId, cwd } = store.load(key) ?? {};
  if (!sessionId) {
    throw new ConnectorError("not_found", `${agent.name} has no conversation in that thread on this device.`);
  }

  const args = entry.resumeArgs(sessionId);
  if (options.json) {
    terminal.result({ program: entry.bin, args, cwd });
    return;
  }
  // A warm process would not see what is said here, and would go on from before it.
  const release = async (): Promise<unknown> =>
    (await daemonStatus(home)) && daemonClient(home)("releaseConversation", { key });
  await release();
  // Ctrl-C is the agent's to handle.
  process.on("SIGINT", () => undefined);
  const { exitCode, code } = await execa(entry.bin, args, {
    cwd,
    env: agentEnvironment(home, config, entry, { env: agent.env }),
    stdio: "inherit",
    reject: false,
  });
  if (code === "ENOENT") {
    throw new ConnectorError("agent_missing", `${entry.title}, or the conversation's folder, is gone.`);
  }
  await release();
  process.exitCode = exitCode ?? 1;
}
