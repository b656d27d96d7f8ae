import type { ClaimedRun } from "../protocol";
import type { StartRecord } from "./journal/journal";
import type { RunOrder } from "./order";
import type { Redactor } from "./redaction";

export function startRecord(
  { id, agent, deviceId, job }: RunOrder,
  request: ClaimedRun,
  redactor: Redactor,
): StartRecord {
  const { byOwner, levels, automation } = request;
  const basis = { byOwner, levels, preset: job?.preset, hasOwnPreset: automation?.hasPreset };
  const start = { version: 1 as const, id, at: Date.now(), agent, deviceId, basis };
  if (!job) return start;
  const { kind, parentId, threadId, scripted, resumes, client, cwd, createdAt } = job;
  const prompt = redactor.scrub(job.prompt);
  return {
    ...start,
    job: { kind, parentId, threadId, scripted, resumes, client, prompt, cwd, createdAt, pid: process.pid },
  };
}
