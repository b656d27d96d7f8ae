import { randomUUID } from "node:crypto";
import { clip } from "../../protocol";
import type { Work } from "../../runner/work";
import { clisFor, type RoundInputs } from "../inputs";
import type { RoundReport } from "../logs";
import type { Services } from "../services";
import type { OpenRound } from "../state";
import { usableClis } from "./clis";
import { endingFor, outcomeOf } from "./closing";
import { type Ending, type Round, roundOf, type RoundParts } from "./round";
import { carryOutRound, keepUnfinished } from "./sequence";
import type { TestRun } from "./tester";
import { openRoundTools } from "./tools";

const STOPPED: Ending = { status: "interrupted", message: "The round was stopped." };

interface RoundOrder extends Pick<RoundParts, "save" | "terminal"> {
  runId: string;
  deviceId: string | undefined;
  place: string;
  inputs: RoundInputs;
  open: OpenRound;
  earlier: RoundReport[];
  measurements: Map<string, TestRun>;
}

/** Carries out a round as a run. Resolves when that has ended. */
export async function runRound(services: Services, order: RoundOrder): Promise<Ending> {
  const { runId, deviceId, place, inputs, open, measurements } = order;
  const { folder, settings } = inputs;
  const token = randomUUID();
  let ending = STOPPED;

  const work: Work = async ({ recorder, signal }) => {
    let round: Round | undefined;
    open.record.status = undefined;
    open.record.message = "";
    recorder.record({ type: "round", ...open.record });
    try {
      const tools = await openRoundTools(services, inputs, { place, parent: token, signal, measurements });
      round = roundOf({ ...order, ...tools, folder, settings, recorder });
      round.tell("round_started", `Round ${open.record.number} ${open.candidate ? "goes on" : "begins"}.`);
      ending = await carryOutRound(round, () => usableClis(...clisFor(services, inputs)));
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

  const prompt = `${settings.project_name}, round ${open.record.number}:\n\n${settings.task_requirement}`;
  const job = { id: runId, kind: "round" as const, client: "autopilot", prompt, cwd: place, args: [], env: {} };
  services.startWork({ ...job, deviceId }, undefined, { token, skipsQueue: true, work });
  await services.runner.done(runId);
  return ending;
}
