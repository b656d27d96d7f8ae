import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createInterface } from "node:readline";
import * as z from "zod";
import { spawnAgent } from "../../../connector/drivers/agent-process";
import type { Launch } from "../../../connector/drivers/session";
import type { TimedAgent } from "../first-token";

interface Protocol {
  args: string[];
  /** Found in a line that carries some of the reply, and in one that answers a request. */
  text: string;
  answer: RegExp;
  /** Returns what makes the request for a prompt. */
  open(request: (message: object) => Promise<unknown>, cwd: string): Promise<(text: string) => object>;
}

const NewSession = z.object({ result: z.object({ sessionId: z.string() }) });
const rpc = (method: string, params: object): object => ({ jsonrpc: "2.0", id: randomUUID(), method, params });

export const PROTOCOLS = {
  claude: {
    args: [
      "--print",
      "--input-format=stream-json",
      "--output-format=stream-json",
      "--verbose",
      "--include-partial-messages",
    ],
    text: '"text_delta"',
    answer: /"type":"result"/,
    open: () => Promise.resolve((content) => ({ type: "user", message: { role: "user", content } })),
  },
  gemini: {
    args: [],
    text: '"agent_message_chunk"',
    answer: /"(result|error)":\{/,
    async open(request, cwd) {
      await request(rpc("initialize", { protocolVersion: 1, clientCapabilities: {} }));
      const { sessionId } = NewSession.parse(await request(rpc("session/new", { cwd, mcpServers: [] }))).result;
      return (text) => rpc("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
    },
  },
} satisfies Record<string, Protocol>;

/** A CLI on its own protocol, with nothing in between: no driver, no tools of Muster's, and the bare prompt. */
export async function driveDirectly(protocol: Protocol, launch: Launch): Promise<TimedAgent> {
  const agent = await spawnAgent(launch, protocol.args);
  const answers = new EventEmitter<{ answer: [string] }>();
  let firstTextAt: number | undefined;
  createInterface(agent.stdout).on("line", (line) => {
    if (line.includes(protocol.text)) firstTextAt ??= performance.now();
    else if (protocol.answer.test(line)) answers.emit("answer", line);
  });
  async function request(message: object): Promise<unknown> {
    firstTextAt = undefined;
    agent.stdin.write(`${JSON.stringify(message)}\n`);
    const answer = await Promise.race([once(answers, "answer"), agent.ended]);
    if (answer instanceof Error) throw answer;
    return JSON.parse(String(answer[0]));
  }
  const prompt = await protocol.open(request, launch.cwd);
  return {
    async turn(text) {
      const start = performance.now();
      const answer = await request(prompt(text));
      if (firstTextAt === undefined) throw new Error(`A turn had no text: ${JSON.stringify(answer)}`);
      return firstTextAt - start;
    },
    close: agent.close,
  };
}
