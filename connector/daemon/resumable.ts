import type { JournalFiles } from "../runner/journal/files";
import { executionFile } from "../state/executions";

/** Tells whether a run is part of a workflow's execution that can still be resumed, and so needs its journal. */
export function resumability(journals: JournalFiles): (runId: string) => boolean {
  const known = new Map<string, boolean>();

  function isListed(runId: string, cwd: string, name: string): boolean {
    try {
      return executionFile(cwd, name).read().runs.includes(runId);
    } catch {
      // It may yet be mended.
      return true;
    }
  }

  return function isResumable(runId): boolean {
    if (!known.has(runId)) {
      const { agent = "", job } = journals.outline(runId)?.start ?? {};
      const isOwn = job?.kind === "workflow" && isListed(runId, job.cwd, agent);
      known.set(runId, isOwn || (job?.parentId !== undefined && isResumable(job.parentId)));
    }
    return known.get(runId) === true;
  };
}
