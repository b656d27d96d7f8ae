import type { ToolKind } from "../protocol";
import { isWithin } from "./paths";
import { controlsGit, holdsSecrets } from "./sensitive";

export interface Policy {
  /** `ask` is for what arrives from a workspace; `auto` is for the owner's own jobs. */
  preset: "ask" | "auto";
  /** The real paths of the run's folder and of the system's temporary folders. */
  root: string;
  temporary: string[];
  /** Other folders that may be read unasked. */
  readable: string[];
  connectorHome: string;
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

/** A run's own folders may lie within the connector's. */
function isInConnector(path: string, { connectorHome, root, readable }: Policy): boolean {
  const own = [root, ...readable].filter((folder) => folder !== connectorHome && isWithin(connectorHome, folder));
  return isWithin(connectorHome, path) && !own.some((folder) => isWithin(folder, path));
}

export function decide({ kind, paths }: LocatedCall, policy: Policy): Verdict {
  const { preset, root, temporary, readable } = policy;
  const known = paths.filter((path) => path !== null);
  if (kind === "workspace" || kind === "internal") return ALLOW;
  if (known.some((path) => isInConnector(path, policy))) {
    return { action: "deny", reason: "The connector's own files are closed to agents." };
  }
  if (preset === "ask") {
    const isPlainRead =
      (kind === "read" || kind === "search") && paths.length > 0 && allWithin([root, ...readable], paths);
    if (!isPlainRead) return { action: "ask", reason: WHY_ASK[kind] };
    return known.some(holdsSecrets) ? { action: "ask", reason: "The file may hold keys." } : ALLOW;
  }
  if (kind !== "edit" && kind !== "execute") return ALLOW;
  if (known.some(controlsGit)) return { action: "deny", reason: "A job may not change git's hooks or configuration." };
  const isKnown = kind === "execute" || paths.length > 0;
  if (isKnown && allWithin([root, ...temporary], paths)) return ALLOW;
  return { action: "deny", reason: `This job may write only in ${root} and the temporary folder.` };
}
