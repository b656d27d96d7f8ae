import type { AutopilotStatus, Caller, SERVER_CALLS } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import { AppError } from "../../platform/errors";
import type { AuditAction } from "../audit/actions";
import { auditedOnDevice } from "../devices/calling";
import { membershipIn, WRITER_ROLES } from "../workspaces/access";
import { type AutopilotRow, ownAutopilot } from "./access";
import type { NewTask, Resumption } from "./schema";
import { type AutopilotView, autopilotView, statusIn } from "./view";

async function controlled(ctx: Context, autopilotId: string): Promise<AutopilotRow> {
  const row = await ownAutopilot(ctx, autopilotId);
  await membershipIn(ctx, row.device.workspace, WRITER_ROLES);
  return row;
}

function refuseWhileAllPaused({ device }: AutopilotRow): void {
  if (!device.workspace.pausedAt) return;
  throw new AppError("PRECONDITION_FAILED", "An admin has paused all agents. Try again once they are resumed.");
}

/** The entry is written first, so that nothing is done on a machine unrecorded, even if its answer is lost. */
async function command(
  ctx: Context,
  row: AutopilotRow,
  action: AuditAction,
  request: (call: Caller<typeof SERVER_CALLS>, id: string) => Promise<AutopilotStatus>,
): Promise<AutopilotView> {
  const { db } = ctx;
  const { id, key, device } = row;
  // Every admin reads the log, so it names neither the project nor the task.
  const entry = {
    workspaceId: device.workspace.id,
    action,
    target: `the autopilot ${id.slice(0, 8)} on ${device.name}`,
  };
  const answer = await auditedOnDevice(ctx, device, entry, (call) => request(call, key));
  // So that the caller's next read has it. An announcement that came meanwhile may be newer, and stays.
  const status = JSON.stringify(answer);
  await db.autopilot.updateMany({ where: { id, status: row.status }, data: { status } });
  return autopilotView(db, { ...row, status });
}

export async function setTask(ctx: Context, { autopilotId, task }: NewTask): Promise<AutopilotView> {
  const row = await controlled(ctx, autopilotId);
  return command(ctx, row, "autopilot.task_changed", (call, id) => call("setAutopilotTask", { id, task }));
}

export async function runNow(ctx: Context, autopilotId: string): Promise<AutopilotView> {
  const row = await controlled(ctx, autopilotId);
  refuseWhileAllPaused(row);
  return command(ctx, row, "autopilot.round_requested", (call, id) => call("runAutopilotNow", { id }));
}

export async function pause(ctx: Context, autopilotId: string): Promise<AutopilotView> {
  const row = await controlled(ctx, autopilotId);
  return command(ctx, row, "autopilot.paused", (call, id) => call("pauseAutopilot", { id }));
}

export async function resume(ctx: Context, { autopilotId, held }: Resumption): Promise<AutopilotView> {
  const row = await controlled(ctx, autopilotId);
  refuseWhileAllPaused(row);
  const { pause } = statusIn(row);
  const holdId = pause?.cause === "held" ? pause.id : undefined;
  if (held?.pauseId !== holdId) {
    const message = held
      ? "That hold is over. Look at the autopilot as it stands now."
      : "A round is held. Look at it, then accept or drop it.";
    throw new AppError("CONFLICT", message);
  }
  const accept = held?.decision === "accept" ? held.pauseId : undefined;
  const action = accept ? "autopilot.round_accepted" : held ? "autopilot.round_dropped" : "autopilot.resumed";
  return command(ctx, row, action, (call, id) => call("resumeAutopilot", { id, accept }));
}
