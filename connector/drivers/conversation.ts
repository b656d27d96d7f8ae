import { addAbortListener } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type Answer, clip, type Outcome, type ToolCall } from "../protocol";
import type { AgentProcess } from "./agent-process";
import { asFailure } from "./failure";
import type { AgentSession, Turn } from "./session";

/** How long a stopped agent gets to save its conversation before it is killed. */
const INTERRUPT_GRACE_MS = 500;

export const DENIED: Answer = { decision: "deny" };

/** A denial's note, for an agent whose protocol has no place for one. */
export function noteOnDenial({ title }: ToolCall, note: string): string {
  return `This call was not allowed: ${clip(title, 200)}\nThe reason given: ${note}`;
}

/** The part of a session that differs between protocols. */
export interface Conversation {
  readonly id: string;
  readonly resumed: boolean;
  /** Resolves when the agent has finished the turn, and rejects when the turn has failed. */
  run(turn: Turn): Promise<void>;
  interrupt(): void;
}

/**
 * Keeps the promises of `Driver` and `AgentSession` for any protocol. Only a completed turn leaves the agent running:
 * a stopped one may have commands in flight, and a failed one may be retrying or holding a stale login.
 */
export async function openSession(
  agent: AgentProcess,
  signal: AbortSignal,
  handshake: () => Promise<Conversation>,
): Promise<AgentSession> {
  try {
    const conversation = await supervise(agent, signal, handshake);
    return {
      id: conversation.id,
      resumed: conversation.resumed,
      get alive() {
        return agent.alive;
      },
      prompt: (turn) => runTurn(agent, conversation, turn),
      close: agent.close,
    };
  } catch (error) {
    await agent.close();
    throw signal.aborted ? error : asFailure(error);
  }
}

async function runTurn(agent: AgentProcess, conversation: Conversation, turn: Turn): Promise<Outcome> {
  let open = true;
  let running: Promise<void> | undefined;
  const guarded: Turn = {
    text: withoutCommand(turn),
    isCommand: turn.isCommand,
    signal: turn.signal,
    emit: (event) => open && turn.emit(event),
    permit: async (call) => (open && !turn.signal.aborted ? turn.permit(call) : DENIED),
    ask: async (inquiry) => (open && !turn.signal.aborted ? turn.ask(inquiry) : DENIED),
  };
  try {
    await supervise(agent, turn.signal, () => {
      running = conversation.run(guarded);
      return running;
    });
    open = false;
    return { status: "completed" };
  } catch (error) {
    const stopped = turn.signal.aborted;
    if (stopped && running) {
      conversation.interrupt();
      await Promise.race([running.catch(() => {}), sleep(INTERRUPT_GRACE_MS)]);
    }
    open = false;
    await agent.close();
    return stopped ? { status: "cancelled" } : { status: "failed", failure: asFailure(error).failure };
  }
}

/** Runs `work`, but rejects as soon as the signal aborts or the agent ends. */
function supervise<Value>(agent: AgentProcess, signal: AbortSignal, work: () => Promise<Value>): Promise<Value> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason as Error));
    void agent.ended.then(reject);
    void work().then(resolve, reject).finally(listener[Symbol.dispose]);
  });
}

/** Agents run a prompt that begins with one of these signs as a command of their own, without asking anyone. */
export function withoutCommand({ text, isCommand }: Turn): string {
  return !isCommand && /^\s*[/$!]/.test(text) ? `Message:\n${text}` : text;
}
