import type { Terms } from "../protocol";
import type { Routing } from "./routing";

/** Where the agents keep their own files, as real paths. */
export interface AgentFiles {
  /** Global skills, hooks and configuration. */
  settings: string[];
  credentials: string[];
  /** Within `settings`, but only notes. */
  notes: string[];
}

/** All paths are real. */
export interface Policy extends Terms {
  root: string;
  /** Where the root is a worktree: the folder that it stands for, whose path rules hold in it too. */
  source?: string;
  /** Other folders that may be read unasked. */
  readable: string[];
  /** Under `auto`, these may be written too. */
  temporary: string[];
  userHome: string;
  connectorHome: string;
  agentFiles: AgentFiles;
  /** The registered workflows, which a schedule or a webhook runs outside any policy. */
  scripts?: string[];
  /** False opens the agents' skills, hooks and configuration, as if they lay in the root. Never their credentials. */
  safety?: boolean;
  /** False denies every tool. */
  tools?: boolean;
  /** Set where AgentPlane is enforced. */
  routing?: Routing;
}

/** For a run that has no program, and so can make no tool call. */
export function toollessPolicy(terms: Terms, root: string): Policy {
  const places = { root, userHome: root, connectorHome: root, readable: [], temporary: [] };
  return { ...terms, ...places, tools: false, agentFiles: { settings: [], credentials: [], notes: [] } };
}
