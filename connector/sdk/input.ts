import * as z from "zod";
import { describeIssues } from "../protocol";
import { ConnectorError } from "../state/errors";

export const Text = z.string("must be text").regex(/\S/, "must not be empty");

export const Id = z.string("must be an id").trim().toLowerCase().pipe(z.uuid("must be an id"));

/** A replacer for JSON, which would write every Set and Map as `{}`. */
export function withCollections(_key: string, value: unknown): unknown {
  return value instanceof Set || value instanceof Map ? [...value] : value;
}

/** Scripts in plain JavaScript can pass anything. */
export function checked<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new ConnectorError("usage", `${describeIssues(parsed.error)}.`);
}
