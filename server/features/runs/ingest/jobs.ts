import { type JobOpening, storable } from "@muster/connector/protocol";
import type { Services } from "../../../platform/context";
import { standInName } from "../../agents/stand-in";
import { threadsOpenTo } from "../../threads/access";
import { WRITER_ROLES } from "../../workspaces/access";
import { announcedFields, announceToViewers } from "../announce";
import { agentIsOff } from "../control";
import { DEVICE_JOB_PREFIX } from "../origin";
import { summarize } from "../queueing";

const parentFields = { deviceId: true, requesterId: true, threadId: true, projectId: true } as const;

/** Whether a device may show a job in a thread, which it may if its owner could post there. */
async function isOpenTo({ db }: Services, deviceId: string, threadId: string): Promise<boolean> {
  const { workspaceId, ownerId: userId } = await db.device.findUniqueOrThrow({ where: { id: deviceId } });
  const workspace = { id: workspaceId, memberships: { some: { userId, role: { in: [...WRITER_ROLES] } } } };
  return (
    (await db.thread.count({ where: { id: threadId, workspace, archivedAt: null, ...threadsOpenTo(userId) } })) > 0
  );
}

async function isOffIn({ db }: Services, deviceId: string, threadId: string, localName: string): Promise<boolean> {
  return (await db.threadAgent.count({ where: { threadId, mode: "off", agent: { deviceId, localName } } })) > 0;
}

export async function mayShowIn(
  services: Services,
  deviceId: string,
  { threadId, agent }: { threadId: string; agent?: string },
): Promise<boolean> {
  if (!(await isOpenTo(services, deviceId, threadId))) return false;
  if (agent === undefined || !(await isOffIn(services, deviceId, threadId, agent))) return true;
  throw agentIsOff();
}

/** Adds a run that was started on a device to its owner's history. A repeat, or another's id, changes nothing. */
export async function registerJob(services: Services, deviceId: string, id: string, job: JobOpening): Promise<void> {
  const { db, bus } = services;
  const device = await db.device.findUnique({ where: { id: deviceId, unpairedAt: null } });
  if (!device) return;
  const { workspaceId, ownerId: requesterId } = device;
  const isWelcome = async (threadId: string): Promise<boolean> =>
    (await isOpenTo(services, deviceId, threadId)) && !(await isOffIn(services, deviceId, threadId, job.agent));
  const threadId = job.threadId && (await isWelcome(job.threadId)) ? job.threadId : null;
  const name = threadId ? await standInName(db, workspaceId, requesterId, job.agent) : undefined;
  // With no active name, this one can be neither mentioned nor retried, and reads nothing.
  const localName = `${DEVICE_JOB_PREFIX}${job.type}:${job.agent}`;
  const agent = await db.agent.upsert({
    where: { deviceId_localName: { deviceId, localName } },
    create: { workspaceId, deviceId, localName, name: name ?? job.agent, type: job.type, enabled: true },
    // With nothing to update, Prisma would read and then insert, and two first jobs would collide.
    update: { name, type: job.type },
  });
  const isCheck = job.kind === "check";
  const parent =
    job.parentId && (isCheck || threadId)
      ? await db.run.findUnique({ where: { id: job.parentId }, select: parentFields })
      : null;
  // Where others would see it, a device adds nothing to the runs of another.
  const isForeign = parent !== null && parent.deviceId !== deviceId;
  // A check that the device began after a run is for whoever sees that run.
  const checked = isCheck && !isForeign ? parent : null;
  const prompt = storable(job.prompt);
  const startedAt = new Date(Date.now() - job.ageMs);
  const [run] = await db.run.createManyAndReturn({
    data: {
      ...{ id, workspaceId, requesterId, deviceId, agentId: agent.id, kind: job.kind, status: "running" },
      parentId: isForeign ? null : job.parentId,
      threadId,
      options: { scripted: job.scripted, resumes: job.resumes },
      ...checked,
      ...{ prompt, summary: summarize(prompt), createdAt: startedAt, startedAt },
    },
    skipDuplicates: true,
    select: announcedFields,
  });
  if (run) announceToViewers(bus, run);
}
