import { type JobOpening, storable } from "@muster/connector/protocol";
import type { LimitFunction } from "p-limit";
import { Batcher } from "../../../platform/batcher";
import type { Services } from "../../../platform/context";
import type { Device, Prisma } from "../../../platform/database";
import { standInName } from "../../agents/stand-in";
import { agentIsOff, threadsOpenTo } from "../../threads/access";
import { WRITER_ROLES } from "../../workspaces/access";
import { type AnnouncedRun, announcedFields, announceToViewers } from "../announce";
import { DEVICE_JOB_PREFIX } from "../origin";
import { summarize } from "../queueing";

type NewJob = Prisma.RunCreateManyInput & { id: string };

const MAX_INSERTS = 50;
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

/**
 * Adds the runs that one message of a device introduces to its owner's history. A workflow's come by the dozen, and
 * share their look-ups and their insert. A repeat, or another's id, changes nothing.
 */
export class JobRegistrar {
  private device: Promise<Device | null> | undefined;
  private readonly standIns = new Map<string, Promise<{ id: string }>>();
  private readonly inserts: Batcher<NewJob, AnnouncedRun>;

  constructor(
    private readonly services: Services,
    private readonly deviceId: string,
    private readonly inTurn: LimitFunction,
  ) {
    this.inserts = new Batcher({
      keyOf: ({ id }) => id,
      fullAt: MAX_INSERTS,
      async work(data) {
        const runs = await services.db.run.createManyAndReturn({ data, skipDuplicates: true, select: announcedFields });
        return new Map(runs.map((run) => [run.id, run]));
      },
    });
  }

  async register(id: string, job: JobOpening): Promise<void> {
    const row = await this.inTurn(() => this.rowFor(id, job));
    const run = row && (await this.inserts.add(row));
    if (run) announceToViewers(this.services.bus, run);
  }

  private async rowFor(id: string, job: JobOpening): Promise<NewJob | undefined> {
    const { services, deviceId } = this;
    const { db } = services;
    this.device ??= db.device.findUnique({ where: { id: deviceId, unpairedAt: null } });
    const device = await this.device;
    if (!device) return undefined;
    const { workspaceId, ownerId: requesterId } = device;
    const isWelcome = async (threadId: string): Promise<boolean> =>
      (await isOpenTo(services, deviceId, threadId)) && !(await isOffIn(services, deviceId, threadId, job.agent));
    const threadId = job.threadId && (await isWelcome(job.threadId)) ? job.threadId : null;
    const name = threadId ? await standInName(db, workspaceId, requesterId, job.agent) : undefined;
    const agent = await this.standInFor(workspaceId, job, name);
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
    return {
      id,
      workspaceId,
      requesterId,
      deviceId,
      agentId: agent.id,
      kind: job.kind,
      status: "running",
      parentId: isForeign ? null : job.parentId,
      threadId,
      options: { scripted: job.scripted, resumes: job.resumes },
      ...checked,
      prompt,
      summary: summarize(prompt),
      createdAt: startedAt,
      startedAt,
    };
  }

  /** With no active name, this agent can be neither mentioned nor retried, and reads nothing. */
  private standInFor(workspaceId: string, { type, agent }: JobOpening, name?: string): Promise<{ id: string }> {
    const { deviceId } = this;
    const localName = `${DEVICE_JOB_PREFIX}${type}:${agent}`;
    const key = `${localName}:${name ?? ""}`;
    const standIn =
      this.standIns.get(key) ??
      this.services.db.agent.upsert({
        where: { deviceId_localName: { deviceId, localName } },
        create: { workspaceId, deviceId, localName, name: name ?? agent, type, enabled: true },
        // With nothing to update, Prisma would read and then insert, and two first jobs would collide.
        update: { name, type },
        select: { id: true },
      });
    this.standIns.set(key, standIn);
    return standIn;
  }
}
