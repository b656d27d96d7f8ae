import * as z from "zod";
import { reasonForStatus } from "../failure";
import { WORKSPACE_SERVER } from "../workspace-tools";
import type { Dialect } from "./dialect";
import { textOf } from "./tool-call";

const WorkspaceMeta = z.object({
  "gemini-cli": z.object({ mcp: z.object({ server_name: z.literal(WORKSPACE_SERVER) }) }),
});

/** Gemini itself puts the tool's name in front of each call's id. */
const INTERNAL_CALL = /^(write_todos|update_topic)__/;

/** Gemini sends no raw input. A call's text says what its title leaves out, such as the folder of a command. */
export const geminiDialect: Dialect = {
  refine(call, source) {
    const details = textOf(source);
    const detailed = details ? { ...call, input: JSON.stringify({ details }) } : call;
    if (WorkspaceMeta.safeParse(source._meta).success) return { ...detailed, kind: "workspace" };
    if (INTERNAL_CALL.test(call.id)) return { ...detailed, kind: "internal" };
    if (call.kind !== "execute") return detailed;
    // A shell call's title is its command, verbatim.
    return { ...(details.startsWith("[current working directory ") ? call : detailed), command: call.title };
  },

  disguised(channel, thought) {
    const [, attempt, error] = /^\[Retry (\d+)\/\d+\] ([^]*)\. Retrying in \d+s\.\.\.$/.exec(thought) ?? [];
    if (!error || channel !== "thought") return undefined;
    const status = /QUOTA_EXCEEDED|RESOURCE_EXHAUSTED/.test(error) ? 429 : Number(/"code":\s*(\d+)/.exec(error)?.[1]);
    return {
      type: "retry",
      text: `A request to the model failed: ${error}.`,
      attempt: Number(attempt),
      reason: reasonForStatus(status),
    };
  },
};
