import * as z from "zod";

const text = z.string();

const Part = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("step-finish"),
    cost: z.number(),
    tokens: z.object({
      input: z.int(),
      output: z.int(),
      reasoning: z.int(),
      cache: z.object({ read: z.int(), write: z.int() }),
    }),
  }),
  z.object({
    type: z.literal("tool"),
    sessionID: text,
    callID: text,
    state: z.object({ status: z.enum(["completed", "error"]), output: text.optional(), error: text.optional() }),
  }),
]);
export type Part = z.infer<typeof Part>;

/** What OpenCode tells its plugins, as far as we use it. */
export const Event = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("session.created"),
    properties: z.object({ info: z.object({ id: text, parentID: text }) }),
  }),
  z.object({
    type: z.literal("permission.asked"),
    properties: z.object({ id: text, sessionID: text, tool: z.unknown().optional() }),
  }),
  z.object({ type: z.literal("message.part.updated"), properties: z.object({ part: Part }) }),
  z.object({
    type: z.literal("session.status"),
    properties: z.object({ status: z.object({ type: z.literal("retry"), attempt: z.number(), message: text }) }),
  }),
  z.object({
    type: z.literal("session.error"),
    properties: z.object({
      sessionID: text,
      error: z.object({
        name: text,
        data: z.object({ message: text, statusCode: z.number().optional() }),
      }),
    }),
  }),
]);
export type Event = z.infer<typeof Event>;
