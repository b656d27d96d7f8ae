import { randomUUID } from "node:crypto";
import { clip } from "../../protocol";
import type { Work } from "../../runner/work";
import type { RoundReport } from "../logs";
import type { OpenRound } from "../state";
import { type Charter, clisFor, openWorkshop } from "../workshop";
import type { TestRun } from "./bench";
import { usableClis } from "./clis";
import { endingFor, outcomeOf } from "./closing";
import type { Services } from "./crew";
import { keepUnfinished, play } from "./play";
import { type Ending, type Round, roundOf, type RoundParts } from "./round";

const STOPPED: Ending = { status: "interrupted", message: "The round was stopped." };

export interface RoundOrder extends Pick<RoundParts, "save" | "terminal"> {
  runId: string;
  deviceId: string | undefined;
  place: string;
  charter: Charter;
  open: OpenRound;
  earlier: RoundReport[];
  measurements: Map<string, TestRun>;
}

/** Carries out a round as a run. Resolves when that has ended. */
export async function runRound(services: Services, order: RoundOrder): Promise<Ending> {
  const { runId, deviceId, place, charter, open, measurements } = order;
  const { folder, settings } = charter;
  const token = randomUUID();
  let ending = STOPPED;

  const work: Work = async ({ recorder, signal }) => {
    let round: Round | undefined;
    recorder.record({ type: "round", ...Object.assign(open.record, { status: undefined, message: "" }) });
    try {
      const workshop = await openWorkshop(services, charter, { place, parent: token, signal, measurements });
      round = roundOf({ ...order, ...workshop, folder, settings, recorder });
      round.tell("round_started", `Round ${open.record.number} ${open.candidate ? "goes on" : "begins"}.`);
      ending = await play(round, () => usableClis(...clisFor(services, charter)));
    } catch (error) {
      ending = signal.aborted ? STOPPED : endingFor(error);
    }
    // A folder that cannot be read must not hide why the round ended.
    if (round) await keepUnfinished(round).catch(() => undefined);
    const { candidate } = open;
    if (candidate && signal.aborted) await round?.keepPatch(candidate.base, candidate.tree).catch(() => undefined);
    ending = { ...ending, message: clip(recorder.redactor.scrub(ending.message), 3500) };
    recorder.record({ type: "round", ...open.record, status: ending.status, message: ending.message });
    recorder.record({ type: "text", text: ending.message });
    return outcomeOf(ending);
  };

  const prompt = `${settings.project_name}, round ${open.record.number}\n\n${settings.task_requirement}`;
  const job = { id: runId, kind: "round" as const, client: "autopilot", prompt, cwd: place, args: [], env: {} };
  services.startWork({ ...job, deviceId }, undefined, { token, skipsQueue: true, work });
  await services.runner.done(runId);
  return ending;
}
