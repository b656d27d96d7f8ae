import { randomUUID } from "node:crypto";
import type { CallHandlers, Outcome } from "../../protocol";
import type { RunOrder } from "../../runner/order";
import type { Runner } from "../../runner/runner";
import type { Workplace } from "../../runner/work";
import { ConnectorError } from "../../state/errors";
import type { JobDesk } from "../job-desk";
import type { DrivenRequest, DRIVING_CALLS, Reins } from "./calls";
import { Seat } from "./seat";

/** For a driver that died between opening its run and taking hold of it. */
const HOLD_WITHIN_MS = 30_000;

/** The runs that processes outside the daemon drive, such as workflows and their steps. */
export class DrivenDesk {
  private readonly seats = new Map<string, Seat>();

  readonly handlers: CallHandlers<typeof DRIVING_CALLS> = {
    openRun: ({ run, token }) => this.open(run, token),
    joinRun: ({ key }) => this.seat(key).reins,
    holdRun: async ({ key }, hungUp) => {
      const seat = this.seat(key);
      seat.isHeld = true;
      if (hungUp?.aborted) seat.vacate();
      hungUp?.addEventListener("abort", () => seat.vacate());
      const run = this.runner.get(seat.reins.id);
      await seat.vacated;
      return run?.stoppedAs ?? null;
    },
    recordInRun: ({ key, event }) => {
      this.seat(key).workplace.recorder.record(event);
      return null;
    },
    askInRun: ({ key, ask }) => {
      const { asks, cwd } = this.seat(key).workplace;
      return asks.put(ask.type === "approval" ? { ...ask, cwd } : ask);
    },
    endRun: async ({ key, outcome, output }) => {
      const seat = this.seat(key);
      seat.workplace.recorder.record({ type: "text", text: output });
      seat.reported = outcome;
      seat.vacate();
      // A script that the daemon started has yet to exit, and its run lasts until then.
      if (this.runner.get(seat.reins.id)?.order.job) await this.runner.done(seat.reins.id);
      return null;
    },
  };

  constructor(
    private readonly runner: Runner,
    private readonly jobs: JobDesk,
  ) {}

  /** The part of an order that makes it driven. The seat takes calls for as long as `attend` lasts. */
  drive(id: string, attend: (seat: Seat) => Promise<Outcome>): Pick<RunOrder, "token" | "skipsQueue" | "work"> {
    const token = randomUUID();
    const work = (workplace: Workplace): Promise<Outcome> => {
      // A workspace hears of a run with its first event.
      workplace.recorder.record({ type: "prompt", text: workplace.request.prompt, cwd: workplace.cwd });
      const seat = new Seat({ id, token }, workplace);
      this.seats.set(seat.reins.key, seat);
      return attend(seat).finally(() => {
        seat.vacate();
        this.seats.delete(seat.reins.key);
      });
    };
    return { token, skipsQueue: true, work };
  }

  private seat(key: string): Seat {
    const seat = this.seats.get(key);
    if (!seat || seat.isVacant) throw new ConnectorError("conflict", "The run is over.");
    return seat;
  }

  private open({ name, ...request }: DrivenRequest, token: string | undefined): Promise<Reins> {
    const { id } = request;
    if (this.runner.get(id) ?? this.runner.journals.has(id)) {
      throw new ConnectorError("conflict", `There already is a run with the id ${id}.`);
    }
    return new Promise((resolve, reject) => {
      const driven = this.drive(id, async (seat) => {
        const patience = setTimeout(() => seat.isHeld || seat.vacate(), HOLD_WITHIN_MS);
        resolve(seat.reins);
        await seat.vacated;
        clearTimeout(patience);
        return seat.outcome;
      });
      this.jobs.startWork({ ...request, client: name, args: [], env: {} }, token, driven);
      void this.runner.done(id).then(() => {
        reject(new ConnectorError("failed", `The run could not start. See: agent-connector jobs get ${id}`));
      });
    });
  }
}
