import { type Caller, Refusal, type SERVER_CALLS } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import type { Device } from "../../platform/database";
import { AppError } from "../../platform/errors";
import { audit, type AuditRecord } from "../audit/record";
import { isOnline } from "./presence";

/** Asks a device for something that cannot wait in a queue. Its refusal goes to the caller as it is. */
export async function onDevice<Result>(
  { bus }: Context,
  device: Pick<Device, "id" | "name" | "socketId" | "lastSeenAt">,
  request: (call: Caller<typeof SERVER_CALLS>) => Promise<Result>,
): Promise<Result> {
  if (!isOnline(device)) {
    const offline = `${device.name} is offline. Run this there, then try again: agent-connector up`;
    throw new AppError("PRECONDITION_FAILED", offline);
  }
  const call = bus.device(device.id);
  return request((name, input) =>
    call(name, input).catch((cause: unknown) => {
      if (cause instanceof Refusal) {
        throw new AppError(cause.code === "conflict" ? "CONFLICT" : "PRECONDITION_FAILED", cause.message, { cause });
      }
      const silent = `${device.name} did not answer, and may have done it all the same. Look before you try again.`;
      throw new AppError("PRECONDITION_FAILED", silent, { cause });
    }),
  );
}

/** The entry is written first, so that nothing is done on a machine unrecorded, even if its answer is lost. */
export function auditedOnDevice<Result>(
  ctx: Context,
  device: Parameters<typeof onDevice>[1],
  entry: Omit<AuditRecord, "actor">,
  request: Parameters<typeof onDevice<Result>>[2],
): Promise<Result> {
  return onDevice(ctx, device, async (call) => {
    await audit(ctx.db, { ...entry, actor: ctx.actor });
    return request(call);
  });
}
