import { Readable, Writable } from "node:stream";
import { setImmediate as nextTask, setTimeout as sleep } from "node:timers/promises";
import * as acp from "@agentclientprotocol/sdk/unstable";
import * as z from "zod";
import { type AgentProcess, spawnAgent } from "../agent-process";
import { type Conversation, openSession } from "../conversation";
import { RunFailure } from "../failure";
import type { AgentSession, Launch, Turn } from "../session";
import type { Dialect } from "./dialect";
import { requestFailure, stopFailure } from "./errors";
import { handshake } from "./handshake";
import { PLUGIN_REPORTS } from "./report";
import { AcpTurn, NO_CHOICE } from "./turn";

const EXIT_WAIT_MS = 1_000;
/** From a draft of the protocol, which agents still follow. */
const TurnUsage = z.object({ usage: z.object({ inputTokens: z.int(), outputTokens: z.int() }) });
/** Room for a tool that prints tens of megabytes, which the runner then cuts. */
const MAX_MESSAGE_BYTES = 128 * 2 ** 20;

/** Drives any program that speaks version 1 of the Agent Client Protocol on stdio. */
export async function startAcp(launch: Launch, signal: AbortSignal, dialect: Dialect = {}): Promise<AgentSession> {
  const agent = await spawnAgent(launch);
  return openSession(agent, signal, () => converse(agent, launch, dialect));
}

async function converse(agent: AgentProcess, launch: Launch, dialect: Dialect): Promise<Conversation> {
  // Outside a turn nothing is shown or allowed, which also drops the history that loading replays.
  let current: { turn: AcpTurn; fail(error: unknown): void } | undefined;

  const plugin = { isReady: false };

  function inTurn(work: (turn: AcpTurn) => void): void {
    try {
      if (current) work(current.turn);
    } catch (error) {
      current?.fail(error);
    }
  }

  const { method, schema } = dialect.reports ?? PLUGIN_REPORTS;
  const connection = acp
    .client({ name: "muster" })
    .onNotification("session/update", ({ params }) => inTurn((turn) => turn.update(params.update)))
    .onNotification(method, z.unknown(), ({ params }) => {
      const report = schema.safeParse(params).data;
      if (report?.type === "ready") plugin.isReady = true;
      else if (report) inTurn((turn) => turn.report(report));
    })
    .onRequest("session/request_permission", ({ params }) => current?.turn.permission(params) ?? NO_CHOICE)
    .connect(
      acp.ndJsonStream(Writable.toWeb(agent.stdin), Readable.toWeb(agent.stdout) as ReadableStream<Uint8Array>, {
        maxMessageBytes: MAX_MESSAGE_BYTES,
      }),
    );

  async function explain(error: unknown): Promise<never> {
    if (error instanceof acp.RequestError) throw requestFailure(error, dialect);
    // A broken connection is nearly always a crash, and the exit says more about it.
    throw connection.signal.aborted ? await Promise.race([agent.ended, sleep(EXIT_WAIT_MS, error)]) : error;
  }

  const { id: sessionId, resumed } = await handshake(connection.agent, launch, dialect).catch(explain);
  // The SDK can settle the handshake before it has handled the plugin's report.
  if (dialect.needsPlugin) await nextTask();
  if (dialect.needsPlugin && !plugin.isReady) {
    const message = "The agent did not load the connector's plugin, and would act without asking.";
    throw new RunFailure("policy", message, "Remove any argument or setting that switches its plugins off.");
  }

  async function run(turn: Turn): Promise<void> {
    const acpTurn = new AcpTurn(turn, dialect, launch, ({ method, params }, text) =>
      connection.agent.request(method, { ...params, sessionId, prompt: [{ type: "text", text }] }),
    );
    try {
      const response = await new Promise<acp.PromptResponse>((resolve, fail) => {
        current = { turn: acpTurn, fail };
        const request: acp.PromptRequest = { sessionId, prompt: [{ type: "text", text: turn.text }] };
        connection.agent.request("session/prompt", request).then(resolve, fail);
      })
        // The SDK can settle a request before it has handled the updates that came just ahead of the response.
        .finally(nextTask)
        .catch(explain);
      // Agents that have reports give only the last request's figures here.
      if (!dialect.reports) acpTurn.usage = TurnUsage.safeParse(response).data?.usage ?? acpTurn.usage;
      if (response.stopReason !== "end_turn") throw stopFailure(response.stopReason);
    } finally {
      current = undefined;
      if (acpTurn.usage) turn.emit({ type: "usage", ...acpTurn.usage });
    }
  }

  const interrupt = (): void => void connection.agent.notify("session/cancel", { sessionId }).catch(() => {});
  return { id: sessionId, resumed, run, interrupt };
}
