import * as z from "zod";
import type { Answer, ToolCall } from "../../protocol";
import { checked, Text } from "../input";
import type { Attempt } from "./calls";
import type { Execution } from "./execution";
import { StepError } from "./step-error";
import type { Workflow } from "./types";

const Request = z.strictObject({ message: Text, details: z.string().optional() });

const essence = ({ id, title, input }: ToolCall): string => JSON.stringify([id, title, input]);

/** What people allowed in earlier attempts. Only the daemon writes an answer, so no script can make one up. */
async function allowedEarlier({ earlier, records }: Execution): Promise<Map<string, Answer>> {
  const asked = new Map<string, string>();
  const allowed = new Map<string, Answer>();
  for (const runId of earlier) {
    for await (const event of records.events(runId, false)) {
      if (event.type === "approval") asked.set(event.id, essence(event.call));
      if (event.type === "answer" && event.decision === "allow") allowed.set(asked.get(event.id) ?? "", event);
    }
  }
  return allowed;
}

export async function approver({ execution, run, ids, input, checkLive }: Attempt): Promise<Workflow["approve"]> {
  const allowed = await allowedEarlier(execution);
  return async (given, options) => {
    const { message, details } = checked(Request, { ...options, message: given });
    checkLive();
    // What was allowed for one input is not allowed for another.
    const id = ids.next(ids.of("approve", message, details, input));
    const call: ToolCall = { id, kind: "other", title: message, paths: [], input: details };
    const reason = `The workflow ${execution.name} asks before it goes on.`;
    const { decision, by, note } = allowed.get(essence(call)) ?? (await run.ask({ type: "approval", call, reason }));
    if (decision === "allow") return { by, note };
    throw new StepError("policy", `Not approved${by ? ` by ${by}` : ""}: ${message} ${note ?? ""}`.trim());
  };
}
