// What the plugins that run inside OpenCode and OpenClaw have in common.
import type { RequestPermissionRequest } from "@agentclientprotocol/sdk/unstable";
import * as z from "zod";

export function permissionRequest(
  sessionId: string,
  toolCallId: string,
  name: string,
  rawInput: unknown,
): RequestPermissionRequest {
  const options = (["allow_once", "reject_once"] as const).map((kind) => ({ kind, optionId: kind, name: kind }));
  return { sessionId, toolCall: { toolCallId, name, rawInput }, options };
}

const Allowed = z.object({ outcome: z.object({ optionId: z.literal("allow_once") }) });
const Noted = z.object({ _meta: z.object({ note: z.string() }) });

/** What to tell the model, unless the response allows the call. */
export function refusalIn(response: unknown): string | undefined {
  if (Allowed.safeParse(response).success) return undefined;
  const note = Noted.safeParse(response).data?._meta.note;
  return `This call was not allowed.${note ? ` The reason given: ${note}` : ""}`;
}
