import { existsSync, readFileSync } from "node:fs";
import { findNodeAtLocation, parse, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { lock } from "proper-lockfile";
import writeFileAtomic from "write-file-atomic";
import type * as z from "zod";
import { ConnectorError, validated } from "./errors";

/** Locks are held for moments, so one left by a killed process is soon taken over. */
export async function withLock<Result>(path: string, work: () => Result | Promise<Result>): Promise<Result> {
  const release = await lock(path, {
    realpath: false,
    stale: 5000,
    retries: { retries: 600, factor: 1, minTimeout: 25 },
  });
  try {
    return await work();
  } finally {
    await release();
  }
}

/** A file that people may edit too. One that cannot be read is reported by line, and never written over. */
export class JsonFile<Schema extends z.ZodType> {
  constructor(
    readonly path: string,
    private readonly schema: Schema,
  ) {}

  read(): z.output<Schema> {
    const text = existsSync(this.path) ? new TextDecoder().decode(readFileSync(this.path)) : "{}";
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, { allowTrailingComma: true, disallowComments: true });
    const [syntax] = errors;
    if (syntax) throw this.broken(text, syntax.offset, words(printParseErrorCode(syntax.error)));
    const parsed = this.schema.safeParse(value);
    if (parsed.success) return parsed.data;
    // A mistyped key also makes the right one missing.
    const { issues } = parsed.error;
    const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
    const path = [...(issue?.path ?? []), ...(issue?.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [])];
    throw this.broken(text, offsetOf(text, path), [path.join("."), issue?.message].filter(Boolean).join(": "));
  }

  /** Reads, lets `change` edit the value in place, and writes it back, safely beside other processes. */
  update<Result>(change: (value: z.output<Schema>) => Result): Promise<Result> {
    return withLock(this.path, async () => {
      const value = this.read();
      const result = change(value);
      const changed = validated(this.schema, value);
      await writeFileAtomic(this.path, `${JSON.stringify(changed, null, 2)}\n`, { mode: 0o600 });
      return result;
    });
  }

  private broken(text: string, offset: number, cause: string): ConnectorError {
    const line = text.slice(0, offset).split("\n").length;
    return new ConnectorError(
      "config",
      `${this.path}, line ${line}: ${cause}. Correct the file; it was left as it is.`,
    );
  }
}

function words(camelCase: string): string {
  return camelCase.replace(/\B(?=[A-Z])/g, " ").toLowerCase();
}

/** Where the value at `path` is, or else its nearest parent. */
function offsetOf(text: string, path: PropertyKey[]): number {
  const tree = parseTree(text);
  const node = tree && findNodeAtLocation(tree, path as (string | number)[]);
  return node?.offset ?? (path.length > 0 ? offsetOf(text, path.slice(0, -1)) : 0);
}
