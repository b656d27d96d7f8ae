import { ChangedFile, type EventBatch, type RunEvent, type RunEventOf, storable } from "@muster/connector/protocol";
import * as z from "zod";
import type { Tx } from "../../platform/database";

const OUTLINE_FILES = 4;

export function parseFiles(json: string): ChangedFile[] {
  return z.array(ChangedFile).parse(JSON.parse(json));
}

function outlineOf(files: ChangedFile[]): ChangedFile[] {
  return files.slice(0, OUTLINE_FILES).map((file) => ({ ...file, patch: "", cut: file.cut ?? "size" }));
}

/** The batch as the log keeps it and viewers get it. */
export function withoutPatches(batch: EventBatch): EventBatch {
  const events = batch.events.map((event) =>
    event.type === "diff" ? { ...event, files: outlineOf(event.files) } : event,
  );
  return { ...batch, events };
}

/** A run's events as its device wrote them. */
export async function withPatches<Event extends RunEvent>(db: Tx, runId: string, events: Event[]): Promise<Event[]> {
  const change = events.some(({ type }) => type === "diff") && (await db.runChange.findUnique({ where: { runId } }));
  if (!change) return events;
  return events.map((event) =>
    event.type === "diff" && event.after === change.after ? { ...event, files: parseFiles(change.files) } : event,
  );
}

/** What a 32-bit column can hold. A figure beyond it would fail the whole batch, each time that it is sent. */
function int32(value: number): number {
  return Math.max(-(2 ** 31), Math.min(value, 2 ** 31 - 1));
}

export async function recordDiff(tx: Tx, runId: string, diff: RunEventOf<"diff">): Promise<void> {
  const { before, after, branch, worktree, files } = diff;
  const change = {
    before,
    after,
    worktree,
    branch: branch && storable(branch),
    fileCount: int32(diff.fileCount),
    additions: int32(diff.additions),
    deletions: int32(diff.deletions),
    outline: JSON.stringify(outlineOf(files)),
    files: JSON.stringify(files),
  };
  await tx.runChange.upsert({
    where: { runId },
    create: { runId, ...change },
    update: change,
    select: { runId: true },
  });
}

export async function recordCheck(tx: Tx, runId: string, result: RunEventOf<"check">): Promise<void> {
  const { command, tree, exitCode, output } = result;
  await tx.runCheck.createMany({
    data: { runId, tree, command: storable(command), exitCode: exitCode && int32(exitCode), output: storable(output) },
    skipDuplicates: true,
  });
}
