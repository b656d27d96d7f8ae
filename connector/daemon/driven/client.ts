import pLimit from "p-limit";
import type { Answer, Outcome } from "../../protocol";
import { type Home, RUN_VARIABLE } from "../../state/home";
import { daemonClient } from "../local/client";
import type { DrivenAsk, DrivenEvent, DrivenRequest, RunHandle } from "./calls";

/** Each call is a connection, and a socket turns away more than a few hundred at once. */
const inTurn = pLimit(32);

/** A run that this process carries out, in a daemon that is running. If the process dies, it fails as `interrupted`. */
export class DrivenRun {
  readonly id: string;
  readonly prompt: string;
  /** Makes a run that is started with it a child of this one, with its requester and policy. */
  readonly token: string;
  /** Aborts when the run is over: ended here, cancelled, or gone with the daemon. */
  readonly signal: AbortSignal;
  /** Resolves at that time, with how it was stopped if the daemon said so. */
  readonly held: Promise<Outcome | null>;
  private readonly key: string;
  private recording: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly call: ReturnType<typeof daemonClient>,
    handle: RunHandle,
  ) {
    this.id = handle.id;
    this.prompt = handle.prompt;
    this.token = handle.token;
    this.key = handle.key;
    const controller = new AbortController();
    this.signal = controller.signal;
    this.held = call("holdRun", { key: this.key }).catch(() => null);
    void this.held.then(() => controller.abort());
  }

  /** The parent is the run whose `token` is given, else the run that this process is part of, if any. */
  static async open(home: Home, run: DrivenRequest, token = process.env[RUN_VARIABLE]): Promise<DrivenRun> {
    const call = daemonClient(home);
    return new DrivenRun(call, await inTurn(() => call("openRun", { run, token })));
  }

  static async join(home: Home, key: string): Promise<DrivenRun> {
    const call = daemonClient(home);
    return new DrivenRun(call, await call("joinRun", { key }));
  }

  /** Events keep their order. What comes after the run is over is dropped. */
  record(event: DrivenEvent): void {
    const { key } = this;
    this.recording = this.recording.then(() => this.call("recordInRun", { key, event })).catch(() => undefined);
  }

  /** Waits for a person. Silence denies after 24 hours. */
  async ask(ask: DrivenAsk): Promise<Answer> {
    await this.recording;
    return this.call("askInRun", { key: this.key, ask });
  }

  /** Rejects if the run was already over. */
  async end(outcome: Outcome, output = ""): Promise<void> {
    await this.recording;
    await inTurn(() => this.call("endRun", { key: this.key, outcome, output }));
  }
}
