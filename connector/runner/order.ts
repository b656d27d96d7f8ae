import type { ClaimedRun, HistoryPage, RunKind, RunOptions, WorktreeRequest } from "../protocol";
import type { JobSpec } from "./jobs/spec";
import type { Plan, Work } from "./work";

export interface HistoryQuery {
  threadId?: string;
  before?: number;
  afterSeq?: number;
  limit?: number;
}

export interface ThreadAccess {
  threadId: string;
  /** Names the conversation: one per workspace, agent and thread. */
  key: string;
  /** The agent's name in the workspace. */
  agentName: string;
  /** Where `fetchFile` puts files. The agent may read there. */
  filesFolder: string;
  readHistory(query: HistoryQuery, signal?: AbortSignal): Promise<HistoryPage>;
  search(query: string): Promise<object[]>;
  /** Returns the file's path on this device. */
  fetchFile(id: string): Promise<string>;
  post(message: { text?: string; file?: { name: string; content: Blob } }): Promise<void>;
}

export type OrderOptions = RunOptions & { kind?: RunKind };

/** A request for a run. One from a workspace holds names only, which the device's own settings resolve. */
export interface RunOrder {
  id: string;
  /** The pairing that the run is bound to. */
  deviceId: string | undefined;
  /** A configured agent, or for a job that uses none, the type. */
  agent: string;
  projectKey?: string | null;
  thread?: ThreadAccess;
  /** The thread whose work it adds to or checks, and whether that has a worktree. */
  threadId?: string | null;
  worktree?: WorktreeRequest;
  job?: JobSpec;
  /** What a workspace asks besides the prompt. A job has its own. */
  options?: OrderOptions;
  parentId?: string;
  /** Done in place of prompting an agent. */
  work?: Work;
  /** Has the last word on the agents and the policy, for an order that the daemon itself gives. */
  adapt?: (plan: Plan) => Plan;
  /** What the process that does the work calls the daemon with. */
  token?: string;
  /** For work that has neither a project nor an agent to say where it takes place. */
  folder?: string;
  /** For work that needs neither a slot of the device's cap nor its folder to itself. */
  skipsQueue?: boolean;
  /** True while it could not be claimed, and so must take no slot. */
  isHeld?(): boolean;
  /** Called when the run's turn has come. Null withdraws it. */
  claim(signal: AbortSignal): Promise<ClaimedRun | null>;
  /** Called once the start record is safely on disk. */
  onStarted?(): void;
  explainQueue?(reason: string): void;
}

export function optionsOf({ job, options }: RunOrder): OrderOptions {
  return job ?? options ?? {};
}
