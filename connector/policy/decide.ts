import type { ToolCall, ToolKind } from "../protocol";
import { isWithin } from "./paths";

export interface Policy {
  /** The real path of the run's folder. */
  root: string;
}

/** A tool call with each of its paths as `locate` found it. */
export interface LocatedCall extends Pick<ToolCall, "kind"> {
  paths: (string | null)[];
}

export type Verdict = { action: "allow" } | { action: "ask"; reason: string };

const WHY_ASK: Record<Exclude<ToolKind, "workspace" | "internal">, string> = {
  read: "It may read outside the run's folder.",
  search: "It may search outside the run's folder.",
  edit: "It changes files.",
  execute: "It runs a command.",
  fetch: "It uses the network.",
  other: "Muster cannot tell what this tool does.",
};

export function decide({ kind, paths }: LocatedCall, { root }: Policy): Verdict {
  if (kind === "workspace" || kind === "internal") return { action: "allow" };
  const staysInRoot = paths.length > 0 && paths.every((path) => path !== null && isWithin(root, path));
  if ((kind === "read" || kind === "search") && staysInRoot) return { action: "allow" };
  return { action: "ask", reason: WHY_ASK[kind] };
}
