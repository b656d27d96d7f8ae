import { HISTORY_PAGE, MAX_FILES_PER_MESSAGE } from "@muster/connector/protocol";
import * as z from "zod";
import { Id, Limit, NewId, OptionalProse, Prose } from "../../trpc/inputs";
import { ThreadRef } from "../threads/schema";

const content = {
  id: NewId,
  text: OptionalProse.default(""),
  fileIds: z.array(Id).max(MAX_FILES_PER_MESSAGE).default([]),
};

function hasContent({ text, fileIds }: { text: string; fileIds: string[] }): boolean {
  return text !== "" || fileIds.length > 0;
}
const EMPTY = "text: must not be empty";

export const NewMessage = ThreadRef.extend({
  ...content,
  replyToId: Id.optional(),
  /** Stops what the agents addressed are doing for the caller here, instead of queueing behind it. */
  interrupt: z.boolean().default(false),
}).refine(hasContent, EMPTY);
export type NewMessage = z.infer<typeof NewMessage>;

export const AgentMessage = z.object(content).refine(hasContent, EMPTY);
export type AgentMessage = z.infer<typeof AgentMessage>;

export const MessageRef = z.object({ messageId: Id });
export const MessageEdit = MessageRef.extend({ text: Prose });

/** The latest messages whose numbers are below `cursor` and above `afterSeq`. */
export const MessageQuery = ThreadRef.extend({
  cursor: z.int32().nullish(),
  afterSeq: z.int32().default(0),
  limit: Limit.default(HISTORY_PAGE),
});
export type MessageQuery = z.infer<typeof MessageQuery>;
