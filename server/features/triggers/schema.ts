import { AgentName, line, Preset, storable } from "@muster/connector/protocol";
import * as z from "zod";
import { Id, InWorkspace, Limit, NewId, Prose, TimeCursor } from "../../trpc/inputs";
import { NewWorkflowRun } from "../workflows/schema";
import { MAX_BODY_BYTES } from "./body";
import { CronExpression, TimeZone } from "./cron";

export const TriggerRef = z.object({ triggerId: Id });

export const ScheduleInput = z.object({ cron: CronExpression, timeZone: TimeZone.default("UTC") });

const When = z.discriminatedUnion("type", [
  ScheduleInput.extend({ type: z.literal("schedule") }),
  z.object({
    type: z.literal("webhook"),
    /** Lets calls wait for an unfinished run, in place of being refused. */
    queue: z.boolean().default(false),
  }),
]);
export type When = z.infer<typeof When>;

const { name: workflow, deviceId, input } = NewWorkflowRun.shape;

const Target = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("agent"),
    /** A name, as in a mention, or an id. */
    agent: AgentName,
    prompt: Prose,
    projectId: Id.optional(),
  }),
  z.object({ type: z.literal("workflow"), workflow, deviceId, input }),
]);
export type Target = z.infer<typeof Target>;

const Settings = z.object({
  name: line(100),
  when: When,
  target: Target,
  /** Where results are posted. A new trigger without one gets a private thread. */
  threadId: Id.optional(),
});

export const NewTrigger = InWorkspace.extend({
  ...Settings.shape,
  id: NewId,
  /** Only the device's owner may give one. */
  preset: Preset.optional(),
});
export type NewTrigger = z.infer<typeof NewTrigger>;

export const TriggerChange = TriggerRef.extend(Settings.partial().shape);
export type TriggerChange = z.infer<typeof TriggerChange>;

export const Grant = TriggerRef.extend({
  /** Null withdraws the grant. */
  preset: Preset.nullable(),
  /** The trigger's, as you read it. It is refused if the trigger has changed since. */
  revision: z.int32(),
});
export type Grant = z.infer<typeof Grant>;

export const ManualFiring = TriggerRef.extend({
  id: NewId,
  /** Stands in for a webhook call's body. */
  body: z.string().max(MAX_BODY_BYTES).overwrite(storable).optional(),
});
export type ManualFiring = z.infer<typeof ManualFiring>;

export const FiringQuery = TriggerRef.extend({ cursor: TimeCursor.nullish(), limit: Limit.default(50) });
export type FiringQuery = z.infer<typeof FiringQuery>;
