import { randomUUID } from "node:crypto";
import { line, MAX_MESSAGE_CHARS, storable } from "@muster/connector/protocol";
import * as z from "zod";

export const Id = z.uuid().toLowerCase();

/** Chosen by callers who retry, and generated for the rest. */
export const NewId = Id.default(() => randomUUID());

export const InWorkspace = z.object({ workspace: line(100).toLowerCase() });

/** Leading spaces stay, since they can mark code. */
export const OptionalProse = z
  .string()
  .max(MAX_MESSAGE_CHARS, `must be at most ${MAX_MESSAGE_CHARS.toLocaleString("en")} characters`)
  .overwrite((text) =>
    storable(text)
      .replace(/\r\n?/g, "\n")
      .replace(/^[\uFEFF\n]+/, "")
      .trimEnd(),
  );

/** A message or a prompt. */
export const Prose = OptionalProse.min(1, "must not be empty");

export const Limit = z.int().min(1).max(500);

const NOT_A_CURSOR = "must be the nextCursor of an earlier page";
export const TimeCursor = z
  .string()
  .transform((cursor) => cursor.split("_"))
  .pipe(z.tuple([z.iso.datetime(NOT_A_CURSOR), z.uuid(NOT_A_CURSOR)], NOT_A_CURSOR))
  .transform(([at, id]) => ({ at: new Date(at), id }));
