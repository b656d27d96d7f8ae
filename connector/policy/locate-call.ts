import { homedir } from "node:os";
import type { ToolCall } from "../protocol";
import type { LocatedCall } from "./decide";
import { locate } from "./paths";
import { writtenPaths } from "./shell";

/** Looks at the disk, so that `decide` need not. */
export function locateCall({ kind, paths, command = "" }: ToolCall, cwd: string): LocatedCall {
  const named = kind === "execute" ? writtenPaths(command, { cwd, home: homedir() }) : paths;
  return { kind, paths: named.map((path) => locate(cwd, path)) };
}
