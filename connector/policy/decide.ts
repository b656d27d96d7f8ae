import type { ToolKind } from "../protocol";
import { isWithin } from "./paths";

export interface Policy {
  /** `ask` is for what arrives from a workspace; `auto` is for the owner's own jobs. */
  preset: "ask" | "auto";
  /** The real paths of the run's folder and of the system's temporary folders. */
  root: string;
  temporary: string[];
  /** Other folders that may be read unasked. */
  readable: string[];
}

/** A tool call with its paths as `locate` found them. Those of a command are what it plainly writes. */
export interface LocatedCall {
  kind: ToolKind;
  paths: (string | null)[];
}

export type Verdict = { action: "allow" } | { action: "ask" | "deny"; reason: string };

const ALLOW: Verdict = { action: "allow" };

const WHY_ASK: Record<Exclude<ToolKind, "workspace" | "internal">, string> = {
  read: "It may read outside the run's folder.",
  search: "It may search outside the run's folder.",
  edit: "It changes files.",
  execute: "It runs a command.",
  fetch: "It uses the network.",
  other: "Muster cannot tell what this tool does.",
};

function allWithin(roots: string[], paths: LocatedCall["paths"]): boolean {
  return paths.every((path) => path !== null && roots.some((root) => isWithin(root, path)));
}

export function decide({ kind, paths }: LocatedCall, { preset, root, temporary, readable }: Policy): Verdict {
  if (kind === "workspace" || kind === "internal") return ALLOW;
  if (preset === "ask") {
    const isPlainRead =
      (kind === "read" || kind === "search") && paths.length > 0 && allWithin([root, ...readable], paths);
    return isPlainRead ? ALLOW : { action: "ask", reason: WHY_ASK[kind] };
  }
  if (kind !== "edit" && kind !== "execute") return ALLOW;
  const isKnown = kind === "execute" || paths.length > 0;
  if (isKnown && allWithin([root, ...temporary], paths)) return ALLOW;
  return { action: "deny", reason: `This job may write only in ${root} and the temporary folder.` };
}
