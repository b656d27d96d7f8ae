import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { upFrom } from "../platform/paths";
import type { Usage } from "../protocol";
import { runOnce } from "./command";
import { withoutCommand } from "./conversation";
import { agentFailure, reasonForText } from "./failure";
import { withPrivateFile } from "./private-file";
import { reportRetry } from "./retry";
import type { AgentSession, Launch, Turn } from "./session";
import { singleTurnSession } from "./single-turn";
import { addUsage } from "./usage";

const BANNER = /^($|Aider v\d|(Main model|Weak model|Editor model|Model|Git repo|Repo-map): )/;
const ERROR = /^(litellm\.\w*(Error|Timeout)\b|Model .+ has hit a token limit!)/;
const RETRY = /^Retrying in [\d.]+ seconds/;
const TOKENS = /^Tokens: ([\d.]+k?) sent,.* ([\d.]+k?) received\./;
const COST = /^(?:Tokens: .+ )?Cost: \$([\d.]+) message, /;

/** Drives Aider's scripting mode: one message, and one process, a turn. */
export function startAider(launch: Launch): AgentSession {
  return singleTurnSession((turn) =>
    withPrivateFile("message.md", withoutCommand(turn), (file) => {
      const inRepository = upFrom(launch.cwd).some((folder) => existsSync(join(folder, ".git")));
      const args = [
        `--message-file=${file}`,
        // These two would otherwise be left in the project.
        `--chat-history-file=${file}.chat`,
        `--input-history-file=${file}.input`,
        // Aider would offer to create a repository, and say yes.
        ...(inRepository ? [] : ["--no-git"]),
      ];
      return runOnce(launch, turn, { args, stdin: "", read: (stdout) => read(stdout, turn) });
    }),
  );
}

/** Aider prints the answer, its own remarks and its errors alike, and exits with 0 after a failed request. */
async function read(stdout: Readable, turn: Turn): Promise<void> {
  let begun = false;
  let attempt = 0;
  let usage: Usage | undefined;
  /** From a line that looks like an error on, until it turns out to be one or part of the answer. */
  let held = "";
  for await (const line of createInterface(stdout)) {
    const spent = usageIn(line);
    if (spent) {
      usage = addUsage(usage, spent);
      if (held) turn.emit({ type: "text", text: held });
      held = "";
      attempt = 0;
    } else if (held && RETRY.test(line)) {
      reportRetry(turn, { text: held.trim(), attempt: ++attempt, reason: reasonForText(held) });
      held = "";
    } else if (held || ERROR.test(line)) {
      held += `${line}\n`;
    } else if (begun || !BANNER.test(line)) {
      begun = true;
      turn.emit({ type: "text", text: `${line}\n` });
    }
  }
  if (usage) turn.emit({ type: "usage", ...usage });
  if (held) throw agentFailure(reasonForText(held), held.trim());
}

function usageIn(line: string): Usage | undefined {
  const [, sent, received] = TOKENS.exec(line) ?? [];
  const [, cost] = COST.exec(line) ?? [];
  if (!sent && !cost) return undefined;
  const count = (figure?: string): number | undefined =>
    figure ? Math.round(Number(figure.replace("k", "e3"))) : undefined;
  return { inputTokens: count(sent), outputTokens: count(received), costUsd: cost ? Number(cost) : undefined };
}
