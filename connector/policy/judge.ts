import type { ToolCall } from "../protocol";
import { decide, type Verdict } from "./decide";
import type { Effect } from "./effects";
import { locate } from "./paths";
import type { Policy } from "./policy";
import { writtenPaths } from "./shell";

function effectsOf({ kind, paths, command = "" }: ToolCall, cwd: string, home: string): Effect[] {
  const files = (type: "read" | "write", named: string[]): Effect[] =>
    named.map((path) => ({ type, path: locate(cwd, path) }));
  if (kind === "workspace" || kind === "internal") return [];
  if (kind === "fetch" || kind === "other") return [{ type: kind }];
  if (kind === "execute") {
    const run: Effect = { type: "run", words: [null], cwd, assigns: false, onlyReads: false };
    return [run, ...files("write", writtenPaths(command, { cwd, home }))];
  }
  const type = kind === "edit" ? "write" : "read";
  return paths.length > 0 ? files(type, paths) : [{ type, path: null }];
}

/** Decides a call, live or recorded, of a run that works in `cwd`. It looks at the disk, so that `decide` need not. */
export function judge(call: ToolCall, policy: Policy, cwd = policy.root): Verdict {
  return decide(effectsOf(call, cwd, policy.userHome), policy);
}
