import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import type { AutopilotStatus } from "../protocol";
import { ConnectorError } from "../state/errors";
import { activePairings } from "../state/pairings";
import type { Ambient, AutopilotView, Decision } from "./calls";
import { capReached, nextMidnight } from "./caps";
import type { Folder } from "./config/folder";
import { readInputs, type RoundInputs } from "./inputs";
import { Ledger } from "./ledger";
import { endingFor } from "./round/closing";
import { runRound } from "./round/run";
import type { LentTerminal } from "./round/terminal";
import type { TestRun } from "./round/tester";
import type { Services } from "./services";
import { type Choices, type State, statePath } from "./state";
import { statusOf } from "./status";

/** A timer stands still while a laptop sleeps, so the clock is looked at again this often. */
const LOOK_AGAIN_MS = 60_000;

/** One autopilot's loop. */
export class Autopilot extends EventEmitter<{ change: []; trouble: [unknown] }> {
  readonly ledger: Ledger;
  readonly measurements = new Map<string, TestRun>();
  ambient: Ambient | undefined;
  terminal: LentTerminal | undefined;
  /** The git token of the latest round. */
  token: string | undefined;
  /** For a round that was asked for by itself. */
  private asked: Choices | undefined;
  private running: { id: string; done: Promise<void> } | undefined;
  private timer: NodeJS.Timeout | undefined;
  private version = 0;
  private isClosed = false;

  constructor(
    readonly services: Services,
    readonly folder: Folder,
    readonly state: State,
  ) {
    super();
    this.ledger = new Ledger(folder, state);
  }

  get status(): AutopilotStatus {
    return statusOf(this.state, this.folder.lastGoodSettings(), this.running?.id);
  }

  get view(): AutopilotView {
    return { version: this.version, status: this.status, lastReport: this.state.lastReport, turn: this.terminal?.turn };
  }

  /** Whether it is at work, or will be again by itself. */
  get isLive(): boolean {
    const { state, pause } = this.status;
    return state === "running" || state === "waiting" || pause?.resumesAt !== undefined;
  }

  /** The pairing whose workspace shows it. */
  boundTo({ local, deviceId: wanted } = this.state.choices): string | undefined {
    const pairings = local ? [] : activePairings(this.services.home);
    return pairings.find(({ deviceId }) => wanted === undefined || deviceId === wanted)?.deviceId;
  }

  runNow(choices = this.state.choices): void {
    if (this.state.pause) throw new ConnectorError("conflict", "It is paused. Resume it first.");
    if (!this.running) this.asked = choices;
    this.review();
  }

  /** Resolves when the round at work has stopped. A hold stays, since resuming is what settles it. */
  async pause(reason = "Its owner paused it."): Promise<void> {
    const { ledger, running } = this;
    if (this.state.pause?.cause !== "held") ledger.pause({ cause: "person", reason });
    this.services.runner.get(running?.id ?? "")?.stop({ status: "cancelled" });
    this.review();
    await running?.done;
  }

  resume(decision?: Decision): void {
    const { state } = this;
    if (decision === "accept" && state.pause?.cause !== "held")
      throw new ConnectorError("conflict", "No round is held.");
    if (!state.pause) return;
    if (this.running) throw new ConnectorError("conflict", "Its round is still stopping. Try again in a moment.");
    this.goOn(decision);
    this.review();
  }

  /** Starts no further round, and resolves when the one at work has ended. */
  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    await this.running?.done;
  }

  changed(): void {
    this.version += 1;
    this.emit("change");
  }

  /** Starts a round if one is due, and else waits for the next. */
  review(): void {
    clearTimeout(this.timer);
    // The person may have deleted the folder.
    if (this.isClosed || !existsSync(statePath(this.folder))) return this.changed();
    const { state } = this;
    try {
      if (!this.running && (state.pause?.resumesAt ?? Infinity) <= Date.now()) this.goOn();
      const isDue = state.loop === "on" && (state.nextRoundAt ?? 0) <= Date.now();
      if (!this.running && !state.pause && (this.asked ?? isDue)) this.start();
      const nextRoundAt = state.loop === "on" ? state.nextRoundAt : undefined;
      const next = state.pause ? state.pause.resumesAt : nextRoundAt;
      if (next && !this.running) this.wait(next - Date.now());
    } catch (error) {
      this.emit("trouble", error);
      this.wait(LOOK_AGAIN_MS);
    }
    this.changed();
  }

  /** Work that waits to be pushed is taken up even with no loop on. */
  private goOn(decision?: Decision): void {
    this.ledger.resume(decision);
    if (this.state.round?.candidate) this.asked = this.state.choices;
  }

  private wait(ms: number): void {
    this.timer = setTimeout(() => this.review(), Math.min(ms, LOOK_AGAIN_MS));
  }

  private start(): void {
    const { ledger, state } = this;
    const choices = this.asked ?? state.choices;
    this.asked = undefined;
    let inputs: RoundInputs;
    try {
      inputs = readInputs(this.folder, choices, this.ambient);
    } catch (error) {
      const { pause, message } = endingFor(error);
      return ledger.pause({ ...pause, reason: message });
    }
    const cap = !state.round?.candidate && capReached(inputs.settings, ledger.rounds);
    if (cap) return ledger.pause({ cause: "cap", reason: cap, resumesAt: nextMidnight() });
    const id = randomUUID();
    const done = this.runAndRecord(id, inputs, choices)
      .catch((error: unknown) => {
        state.nextRoundAt = Date.now() + LOOK_AGAIN_MS;
        this.emit("trouble", error);
      })
      .then(() => {
        this.running = undefined;
        this.review();
      });
    this.running = { id, done };
  }

  private async runAndRecord(runId: string, inputs: RoundInputs, choices: Choices): Promise<void> {
    const { services, ledger, state, measurements, terminal } = this;
    const open = ledger.openRound(inputs.settings);
    this.token = inputs.token;
    const ending = await runRound(services, {
      runId,
      inputs,
      open,
      measurements,
      terminal,
      deviceId: this.boundTo(choices),
      place: realpathSync.native(services.home.folder("autopilot", state.id)),
      earlier: ledger.rounds.filter(({ round_id }) => round_id !== open.record.number),
      save: () => ledger.save(),
    });
    // What went wrong may have been the machine, which a person then puts right.
    if (ending.pause) measurements.clear();
    const isStopped = ending.status === "interrupted";
    // Work that a person cancelled is not taken up again, unlike what a pause or a shutdown cut short.
    if (isStopped && !this.isClosed && !state.pause) open.candidate = undefined;
    const intervalMs = isStopped && this.isClosed ? 0 : inputs.settings.loop_interval_seconds * 1000;
    if (existsSync(statePath(this.folder))) ledger.closeRound(open, ending, runId, intervalMs);
  }
}
