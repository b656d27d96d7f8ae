import { randomUUID } from "node:crypto";
import type { CallHandlers, Outcome } from "../../protocol";
import type { RunOrder } from "../../runner/order";
import type { Runner } from "../../runner/runner";
import type { Workplace } from "../../runner/work";
import { ConnectorError } from "../../state/errors";
import type { JobIntake } from "../job-intake";
import type { DrivenRequest, DRIVING_CALLS, RunHandle } from "./calls";
import { DrivenSession } from "./session";

/** For a driver that died between opening its run and taking hold of it. */
const HOLD_WITHIN_MS = 30_000;

/** The runs that processes outside the daemon drive, such as workflows and their steps. */
export class DrivenRegistry {
  private readonly sessions = new Map<string, DrivenSession>();

  readonly handlers: CallHandlers<typeof DRIVING_CALLS> = {
    openRun: ({ run, token }) => this.open(run, token),
    joinRun: ({ key }) => this.session(key).handle,
    holdRun: async ({ key }, hungUp) => {
      const session = this.session(key);
      session.isHeld = true;
      if (hungUp?.aborted) session.release();
      hungUp?.addEventListener("abort", () => session.release());
      const run = this.runner.get(session.handle.id);
      await session.released;
      return run?.stoppedAs ?? null;
    },
    recordInRun: ({ key, event }) => {
      this.session(key).workplace.recorder.record(event);
      return null;
    },
    askInRun: ({ key, ask }) => {
      const { asks, cwd } = this.session(key).workplace;
      return asks.put(ask.type === "approval" ? { ...ask, cwd } : ask);
    },
    endRun: async ({ key, outcome, output }) => {
      const session = this.session(key);
      session.workplace.recorder.record({ type: "text", text: output });
      session.reported = outcome;
      session.release();
      // A script that the daemon started has yet to exit, and its run lasts until then.
      if (this.runner.get(session.handle.id)?.order.job) await this.runner.done(session.handle.id);
      return null;
    },
  };

  constructor(
    private readonly runner: Runner,
    private readonly jobs: JobIntake,
  ) {}

  /** The part of an order that makes it driven. The session takes calls for as long as `attend` lasts. */
  drive(
    id: string,
    attend: (session: DrivenSession) => Promise<Outcome>,
  ): Pick<RunOrder, "token" | "skipsQueue" | "work"> {
    const token = randomUUID();
    const work = (workplace: Workplace): Promise<Outcome> => {
      // A workspace hears of a run with its first event.
      workplace.recorder.record({ type: "prompt", text: workplace.request.prompt, cwd: workplace.cwd });
      const session = new DrivenSession({ id, token }, workplace);
      this.sessions.set(session.handle.key, session);
      return attend(session).finally(() => {
        session.release();
        this.sessions.delete(session.handle.key);
      });
    };
    return { token, skipsQueue: true, work };
  }

  private session(key: string): DrivenSession {
    const session = this.sessions.get(key);
    if (!session || session.isReleased) throw new ConnectorError("conflict", "The run is over.");
    return session;
  }

  private open({ name, ...request }: DrivenRequest, token: string | undefined): Promise<RunHandle> {
    const { id } = request;
    if (this.runner.get(id) ?? this.runner.journals.has(id)) {
      throw new ConnectorError("conflict", `There already is a run with the id ${id}.`);
    }
    return new Promise((resolve, reject) => {
      const driven = this.drive(id, async (session) => {
        const deadline = setTimeout(() => {
          if (!session.isHeld) session.release();
        }, HOLD_WITHIN_MS);
        resolve(session.handle);
        await session.released;
        clearTimeout(deadline);
        return session.outcome;
      });
      this.jobs.startWork({ ...request, client: name, args: [], env: {} }, token, driven);
      void this.runner.done(id).then(() => {
        reject(new ConnectorError("failed", `The run could not start. See: agent-connector jobs get ${id}`));
      });
    });
  }
}
