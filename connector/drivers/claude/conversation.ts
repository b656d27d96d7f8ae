import { randomUUID } from "node:crypto";
import { parseLine, readJsonLines } from "../../platform/json-lines";
import type { AgentProcess } from "../agent-process";
import type { Conversation } from "../conversation";
import { agentFailure } from "../failure";
import type { Turn } from "../session";
import { NO_TURN, refusal, responseTo } from "./decisions";
import { ControlRequest, Message, type MessageOf } from "./messages";
import type { Place } from "./tool-call";
import { ClaudeTurn } from "./turn";

/** An approval may take a day, and a hook gets a minute unless told otherwise. This is near the most a timer holds. */
const HOOK_TIMEOUT_SECONDS = 2_000_000;

/** Claude Code's side of a session, over its stream-json protocol. */
export class ClaudeConversation implements Conversation {
  private listener?: (message: Message) => void;
  private turn?: ClaudeTurn;

  constructor(
    private readonly agent: AgentProcess,
    private readonly place: Place,
    readonly id: string,
    readonly resumed: boolean,
  ) {
    readJsonLines(agent.stdout).on("line", (line) => {
      const message = parseLine(Message, line);
      if (message?.type === "control_request") void this.respond(message);
      else if (message) this.listener?.(message);
    });
  }

  async initialize(): Promise<this> {
    const hooks = { PreToolUse: [{ hookCallbackIds: ["permit"], timeout: HOOK_TIMEOUT_SECONDS }] };
    this.request({ subtype: "initialize", hooks });
    await this.listenUntil((message) => {
      if (message.type === "result") throw agentFailure("agent_error", message.errors.join("\n"));
      if (message.type !== "control_response") return false;
      if (message.response.error) throw agentFailure("agent_error", message.response.error);
      return true;
    });
    return this;
  }

  async run(turn: Turn): Promise<void> {
    const current = new ClaudeTurn(turn, this.place);
    this.turn = current;
    // A prompt holds other people's words, and for an `@path` in it Claude Code would attach the file, unasked.
    // `client_composed` forbids that; releases from before that flag look for paths in the last block alone.
    // Its own commands are run only when they are the whole of a message that is not so marked.
    const blocks = turn.isCommand ? [turn.text] : [turn.text, "\n\n(Sent through Muster.)"];
    const content = blocks.map((text) => ({ type: "text", text }));
    this.send({ type: "user", client_composed: !turn.isCommand, message: { role: "user", content } });
    await this.listenUntil((message) => {
      current.receive(message);
      return message.type === "result";
    }).finally(() => (this.turn = undefined));
  }

  interrupt(): void {
    this.request({ subtype: "interrupt" });
  }

  private listenUntil(isLast: (message: Message) => boolean): Promise<void> {
    return new Promise<void>((resolve, reject) => {
      this.listener = (message) => {
        try {
          if (isLast(message)) resolve();
        } catch (error) {
          reject(error instanceof Error ? error : new Error(String(error)));
        }
      };
    }).finally(() => (this.listener = undefined));
  }

  private async respond({ request_id, request: body }: MessageOf<"control_request">): Promise<void> {
    try {
      const request = ControlRequest.parse(body);
      const decision = this.turn?.tools
        .decide(request)
        .catch((error: unknown) => refusal("This call failed.", String(error)));
      const response = responseTo(request, (await decision) ?? NO_TURN);
      this.send({ type: "control_response", response: { subtype: "success", request_id, response } });
    } catch {
      this.send({ type: "control_response", response: { subtype: "error", request_id, error: "Not supported." } });
    }
  }

  private request(request: object): void {
    this.send({ type: "control_request", request_id: randomUUID(), request });
  }

  private send(message: object): void {
    this.agent.stdin.write(`${JSON.stringify(message)}\n`);
  }
}
