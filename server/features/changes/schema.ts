import { CHANGE_CALLS, GitId, storable } from "@muster/connector/protocol";
import * as z from "zod";
import { NewId, OptionalProse, Prose } from "../../trpc/inputs";
import { RunRef } from "../runs/schema";

const MAX_COMMENTS = 200;
const LineNumber = z.int32().positive();

export const LineComment = z
  .object({
    path: z.string().min(1).max(4096),
    /** Which version of the file the numbers count in: `old` for lines that were removed. */
    side: z.enum(["old", "new"]).default("new"),
    /** That version's tree. With it, the comment is shown on its line in every diff that has the tree. */
    tree: GitId.optional(),
    /** Where a comment on several lines begins. */
    startLine: LineNumber.optional(),
    line: LineNumber,
    quote: z.string().max(10_000),
    text: Prose,
  })
  .refine(({ startLine = 1, line }) => startLine <= line, "startLine must not be after line");
export type LineComment = z.infer<typeof LineComment>;

export const FollowUp = RunRef.extend({
  id: NewId,
  comments: z.array(LineComment).min(1).max(MAX_COMMENTS),
  /** About the change as a whole. */
  note: OptionalProse.default(""),
});
export type FollowUp = z.infer<typeof FollowUp>;

export const CheckRequest = RunRef.extend({ id: NewId });
export type CheckRequest = z.infer<typeof CheckRequest>;

export const Commit = CHANGE_CALLS.commitChanges.input.extend({
  ...RunRef.shape,
  message: z
    .string()
    .overwrite((text) => storable(text).replace(/\r\n?/g, "\n"))
    .pipe(CHANGE_CALLS.commitChanges.input.shape.message),
});
export type Commit = z.infer<typeof Commit>;

export const Push = CHANGE_CALLS.pushChanges.input.extend(RunRef.shape);
export type Push = z.infer<typeof Push>;

export const PullRequest = CHANGE_CALLS.openPullRequest.input.extend({
  ...RunRef.shape,
  body: OptionalProse.max(60_000).default(""),
});
export type PullRequest = z.infer<typeof PullRequest>;
