import { randomUUID } from "node:crypto";
import { clip, type Pause } from "../protocol";
import type { Decision } from "./calls";
import type { Folder, Settings } from "./config/folder";
import { logEvent, logPause, logReport, readReports, type RoundReport } from "./logs";
import { reportOf } from "./round/closing";
import type { Ending } from "./round/round";
import { type OpenRound, type State, writeState } from "./state";
import { PAUSE_TITLES } from "./wording";

/** Every change of an autopilot's state. Each is one write, which the logs then follow. */
export class Ledger {
  /** The pause that last ran out. If its cause is still there, the owner need not hear of it again. */
  private lapsed: Pause | undefined;

  constructor(
    private readonly folder: Folder,
    readonly state: State,
  ) {}

  get rounds(): RoundReport[] {
    return readReports(this.folder.log());
  }

  save(): void {
    writeState(this.folder, this.state);
  }

  /** For after a crash. */
  mendLogs(): void {
    if (this.state.lastReport) logReport(this.folder, this.state.lastReport);
    logPause(this.folder, this.state.pause);
  }

  /** The round that was left open, or else a new one. */
  openRound({ repo_url, branch }: Settings): OpenRound {
    const { state } = this;
    const target = `${repo_url} ${branch}`;
    if (state.round?.target !== target) {
      const number = 1 + Math.max(state.lastReport?.round_id ?? 0, this.rounds.at(-1)?.round_id ?? 0);
      const record = { autopilotId: state.id, number, message: "", attempts: [], tokens: 0 };
      state.round = { target, startedAt: new Date().toISOString(), record };
    }
    state.nextRoundAt = Date.now();
    this.save();
    return state.round;
  }

  closeRound(open: OpenRound, ending: Ending, runId: string, intervalMs: number): void {
    const { state, folder } = this;
    const { status, message, pause } = ending;
    const isUnsettled = open.candidate !== undefined && ["held", "failed", "interrupted"].includes(status);
    state.lastReport = reportOf(open, ending, runId);
    state.round = isUnsettled ? open : undefined;
    state.nextRoundAt = Date.now() + intervalMs;
    if (status === "finished") state.loop = "finished";
    const isNews = pause && (!state.pause || pause.cause === "held");
    if (isNews) state.pause = this.pauseOf({ ...pause, reason: message, runId });
    this.lapsed = undefined;
    this.save();
    this.mendLogs();
    const pushed = open.record.commit ? ` (${open.record.commit.hash.slice(0, 8)})` : "";
    const { number } = open.record;
    logEvent(folder, {
      event: "round_ended",
      round_id: number,
      message: `Round ${number}: ${status.replace("_", " ")}${pushed}. ${message}`,
    });
    if (isNews) logEvent(folder, { event: "paused", message: `Paused: ${PAUSE_TITLES[pause.cause]}.` });
  }

  pause(pause: Omit<Pause, "id">): void {
    this.state.pause = this.pauseOf(pause);
    this.save();
    this.mendLogs();
    logEvent(this.folder, { event: "paused", message: `Paused. ${pause.reason}` });
  }

  /** With no decision, a held round is dropped, and any other that is open goes on. */
  resume(decision?: Decision): void {
    const { state } = this;
    const verdict = decision ?? (state.pause?.cause === "held" ? "drop" : undefined);
    const candidate = state.round?.candidate;
    if (verdict === "accept" && candidate) candidate.isAccepted = true;
    else if (verdict) state.round = undefined;
    const outcome = verdict === "accept" ? " The held round is accepted." : " The open round is dropped.";
    const message = `Resumed.${verdict && candidate ? outcome : ""}`;
    this.lapsed = state.pause?.resumesAt ? state.pause : undefined;
    if (this.lapsed && this.lapsed.cause !== "cap") state.lapsedPause = this.lapsed;
    state.pause = undefined;
    state.nextRoundAt = Date.now();
    this.save();
    this.mendLogs();
    logEvent(this.folder, { event: "resumed", message });
  }

  private pauseOf(pause: Omit<Pause, "id">): Pause {
    const id = this.lapsed?.cause === pause.cause ? this.lapsed.id : randomUUID();
    return { ...pause, id, reason: clip(pause.reason, 4000) };
  }
}
