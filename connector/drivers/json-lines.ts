import type * as z from "zod";

/** Undefined for a line that is not JSON, or not of a shape that we have a use for. */
export function parseLine<Value>(schema: z.ZodType<Value>, line: string): Value | undefined {
  try {
    return schema.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}
