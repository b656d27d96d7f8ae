// Records that only the connector writes. What people may edit too is a `JsonFile`, which reports its mistakes.
import writeFileAtomic from "write-file-atomic";
import type * as z from "zod";
import { readText } from "./files";
import { parseLine } from "./json-lines";

/** Undefined for a record that is missing or damaged. */
export function readStored<Value>(schema: z.ZodType<Value>, path: string): Value | undefined {
  const text = readText(path);
  return text === "" ? undefined : parseLine(schema, text);
}

export function store(path: string, value: unknown): Promise<void> {
  return writeFileAtomic(path, JSON.stringify(value), { mode: 0o600 });
}
