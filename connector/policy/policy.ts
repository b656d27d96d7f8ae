import type { Terms } from "../protocol";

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
  /** Other folders that may be read unasked. */
  readable: string[];
  /** Under `auto`, these may be written too. */
  temporary: string[];
  userHome: string;
  connectorHome: string;
  agentFiles: AgentFiles;
  /** False opens the agents' skills, hooks and configuration, as if they lay in the root. Never their credentials. */
  safety?: boolean;
  /** False denies every tool. */
  tools?: boolean;
}
