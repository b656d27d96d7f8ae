import type { Readable } from "node:stream";
import * as z from "zod";
import { parseLine, readJsonLines } from "../platform/json-lines";
import type { Usage } from "../protocol";
import { AssistantContent, TurnUsage, UserMessage } from "./claude/messages";
import { runOnce } from "./command";
import { agentFailure, reasonForText } from "./failure";
import { withPrivateFile } from "./private-file";
import { Prose } from "./prose";
import type { AgentSession, Launch, Turn } from "./session";
import { singleTurnSession } from "./single-turn";
import { readCall, reader, siteOf } from "./tool-readers";
import { addUsage } from "./usage";
import { WORKSPACE_SERVER, workspaceServer } from "./workspace-tools";

/** Amp's stream follows Claude Code's, but has whole messages only, and its own form of error. */
const Message = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("assistant"),
    parent_tool_use_id: z.string().nullish(),
    message: z.object({ content: AssistantContent, usage: TurnUsage.optional().catch(undefined) }),
  }),
  UserMessage,
  z.object({ type: z.literal("result"), is_error: z.boolean(), error: z.string().catch("Amp reported an error.") }),
]);

const READERS = {
  Bash: reader(z.object({ cmd: z.string() }), ({ cmd }) => ({ kind: "execute", title: cmd, command: cmd })),
};

/** Drives Amp's execute mode: one message, and one process, a turn. Its tool calls are shown, but not asked about. */
export function startAmp(launch: Launch): AgentSession {
  const servers = JSON.stringify({ [WORKSPACE_SERVER]: workspaceServer(launch) });
  return singleTurnSession((turn) =>
    withPrivateFile("mcp.json", servers, (file) => {
      const args = ["--stream-json-thinking", `--mcp-config=${file}`, "--execute"];
      return runOnce(launch, turn, { args, stdin: turn.text, read: (stdout) => read(stdout, turn, launch) });
    }),
  );
}

async function read(stdout: Readable, turn: Turn, launch: Launch): Promise<void> {
  const prose = new Prose(turn);
  let usage: Usage | undefined;
  for await (const line of readJsonLines(stdout)) {
    if (line.startsWith("No API key found.")) throw agentFailure("auth", "Nobody is signed in to Amp.");
    const message = parseLine(Message, line);
    if (message?.type === "assistant") {
      if (message.message.usage) usage = addUsage(usage, message.message.usage);
      for (const block of message.message.content) {
        prose.endBlock();
        if (block.type === "tool_use") turn.emit({ type: "tool_call", call: readCall(READERS, block, siteOf(launch)) });
        else if (message.parent_tool_use_id) continue;
        else if (block.type === "text") prose.write("text", block.text);
        else prose.write("thought", block.thinking);
      }
    } else if (message?.type === "user") {
      for (const { tool_use_id: callId, is_error, content: output } of message.message.content) {
        turn.emit({ type: "tool_result", callId, ok: !is_error, output });
      }
    } else if (message) {
      if (usage) turn.emit({ type: "usage", ...usage });
      if (message.is_error) throw agentFailure(reasonForText(message.error), message.error);
    }
  }
}
