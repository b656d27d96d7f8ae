import type { Config } from "../state/config";
import type { Journal } from "./journal/journal";

export type Log = (message: string, agent?: string) => void;

/** What the runner needs of the daemon. */
export interface RunnerHost {
  config(): Config;
  /** Secrets to redact besides the agents' own keys. */
  secrets(): string[];
  log: Log;
  /** Hands over a new journal. The host calls `retire` when it has been delivered. */
  onJournal(journal: Journal): void;
}
