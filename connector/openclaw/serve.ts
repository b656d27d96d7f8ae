import { randomUUID } from "node:crypto";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk/unstable";
import { initializeGlobalHookRunner } from "openclaw/plugin-sdk/hook-runtime";
import { PLUGIN_REPORTS } from "../drivers/acp/report";
import { Conversation } from "./conversation";
import type { Options, PluginApi } from "./host";

/** Serves one conversation over ACP on stdio, until stdin closes. */
export async function serve(api: PluginApi, options: Options): Promise<void> {
  // A plugin's command starts without a hook runner. This one finds the hooks of each run's own plugins.
  initializeGlobalHookRunner({ hooks: [], typedHooks: [], plugins: [] });
  let conversation: Conversation | undefined;

  await acp
    .agent({ name: "openclaw" })
    .onRequest("initialize", async ({ client }) => {
      await client.notify(PLUGIN_REPORTS.method, { type: "ready" });
      return { protocolVersion: acp.PROTOCOL_VERSION, agentCapabilities: { sessionCapabilities: { resume: {} } } };
    })
    .onRequest("session/new", ({ params }) => {
      const sessionId = randomUUID();
      conversation = new Conversation(api, options, { ...params, sessionId });
      return { sessionId };
    })
    .onRequest("session/resume", ({ params }) => {
      conversation = new Conversation(api, options, params);
      if (!conversation.restore()) throw acp.RequestError.resourceNotFound(params.sessionId);
      return {};
    })
    .onRequest("session/prompt", async ({ params: { sessionId, prompt }, client }) => {
      if (!conversation) throw acp.RequestError.resourceNotFound(sessionId);
      const text = prompt.map((block) => (block.type === "text" ? block.text : "")).join("");
      return { stopReason: await conversation.prompt(text, client) };
    })
    .onNotification("session/cancel", () => conversation?.cancel())
    .connect(
      acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin) as ReadableStream<Uint8Array>),
    ).closed;
}
