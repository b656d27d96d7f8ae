import { MAX_MESSAGE_CHARS, WorkflowName } from "@muster/connector/protocol";
import * as z from "zod";
import { Id, InWorkspace, NewId } from "../../trpc/inputs";

export const WorkflowRef = InWorkspace.extend({
  name: WorkflowName,
  /** Needed only when several of your devices have a workflow of that name. */
  deviceId: Id.optional(),
});
export type WorkflowRef = z.infer<typeof WorkflowRef>;

export const NewWorkflowRun = WorkflowRef.extend({
  id: NewId,
  /** Any JSON. The script reads it as `w.input`. */
  input: z
    .unknown()
    .refine(
      (input) => JSON.stringify(input).length <= MAX_MESSAGE_CHARS,
      `must be at most ${MAX_MESSAGE_CHARS.toLocaleString("en")} characters of JSON`,
    )
    .optional(),
  /** Where the result is posted. */
  threadId: Id.optional(),
});
export type NewWorkflowRun = z.infer<typeof NewWorkflowRun>;
