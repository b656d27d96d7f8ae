import type { Turn } from "../drivers/session";
import type { Policy } from "../policy/policy";
import type { ClaimedRun, Outcome } from "../protocol";
import type { Asks } from "./asks";
import type { Recorder } from "./recorder";
import type { AgentSetup } from "./session-pool";

/** Where a run takes place, and under which rules. */
export interface Site {
  cwd: string;
  policy: Policy;
}

export interface Plan {
  policy: Policy;
  /** The agent that was asked, then its fallbacks. */
  agents: [AgentSetup, ...AgentSetup[]];
}

export interface Workplace extends Site {
  request: ClaimedRun;
  /** The `text` that it records becomes the run's output. */
  recorder: Recorder;
  /** Aborts when the run is stopped. The work must then return soon, leaving no process behind. */
  signal: AbortSignal;
  gate: Pick<Turn, "permit" | "ask">;
  /** Puts an approval or a question to a person, whatever the policy says. */
  asks: Asks;
}

/** What a run does when it prompts no agent. It starts once the start record is on disk, and may throw a `RunFailure`. */
export type Work = (workplace: Workplace) => Promise<Outcome>;
