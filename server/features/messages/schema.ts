import { HISTORY_PAGE } from "@muster/connector/protocol";
import * as z from "zod";
import { Limit, NewId, Prose } from "../../trpc/inputs";
import { ThreadRef } from "../threads/schema";

export const NewMessage = ThreadRef.extend({ id: NewId, text: Prose });
export type NewMessage = z.infer<typeof NewMessage>;

/** The latest messages whose numbers are below `cursor` and above `afterSeq`. */
export const MessageQuery = ThreadRef.extend({
  cursor: z.int32().nullish(),
  afterSeq: z.int32().default(0),
  limit: Limit.default(HISTORY_PAGE),
});
export type MessageQuery = z.infer<typeof MessageQuery>;
