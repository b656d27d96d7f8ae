import type { Prisma } from "../../platform/database";

/** Begins the local name of the stand-in agent for a job that was started on a device. No real agent's can. */
export const DEVICE_JOB_PREFIX = "job:";

export const askedInWorkspace: Prisma.RunWhereInput = {
  NOT: { agent: { localName: { startsWith: DEVICE_JOB_PREFIX } } },
};
