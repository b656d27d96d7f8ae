import { type JobOpening, storable } from "@muster/connector/protocol";
import type { Services } from "../../../platform/context";
import { announcedFields, announceToViewers } from "../announce";
import { DEVICE_JOB_PREFIX } from "../origin";
import { summarize } from "../queueing";

/** Adds a run that was started on a device to its owner's history. A repeat, or another's id, changes nothing. */
export async function registerJob({ db, bus }: Services, deviceId: string, id: string, job: JobOpening): Promise<void> {
  const device = await db.device.findUnique({ where: { id: deviceId, unpairedAt: null } });
  if (!device) return;
  const { workspaceId, ownerId: requesterId } = device;
  // With no active name, this one can be neither mentioned nor retried.
  const localName = `${DEVICE_JOB_PREFIX}${job.type}:${job.agent}`;
  const agent = await db.agent.upsert({
    where: { deviceId_localName: { deviceId, localName } },
    create: { workspaceId, deviceId, localName, name: job.agent, type: job.type, enabled: true },
    update: {},
  });
  const prompt = storable(job.prompt);
  const startedAt = new Date(Date.now() - job.ageMs);
  const [run] = await db.run.createManyAndReturn({
    data: {
      ...{ id, workspaceId, requesterId, deviceId, agentId: agent.id, kind: job.kind, status: "running" },
      parentId: job.parentId,
      ...{ prompt, summary: summarize(prompt), createdAt: startedAt, startedAt },
    },
    skipDuplicates: true,
    select: announcedFields,
  });
  if (run) announceToViewers(bus, run);
}
