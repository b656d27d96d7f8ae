import * as z from "zod";
import { parseLine, readJsonLines } from "../../platform/json-lines";
import type { AgentProcess } from "../agent-process";
import { agentFailure } from "../failure";

const Envelope = z.object({
  id: z.union([z.number(), z.string()]).optional(),
  method: z.string().optional(),
  params: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
});
type Envelope = z.infer<typeof Envelope>;

interface Peer {
  notified(message: unknown): void;
  /** A rejection is passed on as an error, which Codex takes as a refusal. */
  asked(message: unknown): Promise<object>;
}

/** The app server's dialect of JSON-RPC, which leaves out the `jsonrpc` member that libraries insist on. */
export class Rpc {
  /** Absent between turns, when nothing is shown or allowed. */
  peer?: Peer;
  private readonly pending = new Map<Envelope["id"], (response: Envelope) => void>();
  private lastId = 0;

  constructor(private readonly agent: AgentProcess) {
    readJsonLines(agent.stdout).on("line", (line) => {
      const message = parseLine(Envelope, line);
      if (!message) return;
      if (!message.method) this.pending.get(message.id)?.(message);
      else if (message.id === undefined) this.peer?.notified(message);
      else void this.respond(message);
    });
  }

  async request(method: string, params: object): Promise<unknown> {
    const id = ++this.lastId;
    const { result, error } = await new Promise<Envelope>((resolve) => {
      this.pending.set(id, resolve);
      this.send({ id, method, params });
    });
    this.pending.delete(id);
    if (error) throw agentFailure("agent_error", error.message);
    return result;
  }

  send(message: object): void {
    this.agent.stdin.write(`${JSON.stringify(message)}\n`);
  }

  private async respond(request: Envelope): Promise<void> {
    const result = await this.peer?.asked(request).catch(() => undefined);
    this.send({ id: request.id, ...(result ? { result } : { error: { code: -32601, message: "Not allowed here." } }) });
  }
}
