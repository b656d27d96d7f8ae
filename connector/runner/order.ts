import type { ClaimedRun, HistoryPage } from "../protocol";

export interface HistoryQuery {
  before?: number;
  limit?: number;
}

export interface ThreadAccess {
  /** Names the conversation: one per workspace, agent and thread. */
  key: string;
  /** The agent's name in the workspace. */
  agentName: string;
  readHistory(query: HistoryQuery, signal: AbortSignal): Promise<HistoryPage>;
}

/** A request for a run. It holds names only; the device's own settings turn them into a folder and a program. */
export interface RunOrder {
  id: string;
  deviceId: string;
  agent: string;
  projectKey: string | null;
  thread?: ThreadAccess;
  /** Called when the run's turn has come. Null withdraws it. */
  claim(signal: AbortSignal): Promise<ClaimedRun | null>;
  explainQueue(reason: string): void;
}
