import { LIVE_STATUSES } from "@muster/connector/protocol";
import type { Services } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { announcedFields, announceRun } from "./announce";
import { endRuns } from "./ending";

/** With no device at work on a run the server decides. Otherwise this is a request, and the journal's end decides. */
export async function stopRuns(services: Services, where: Prisma.RunWhereInput): Promise<void> {
  await endRuns(services, { status: { in: ["queued", "lost"] }, AND: where }, { status: "cancelled" });
  const asked = await services.db.run.updateManyAndReturn({
    where: { status: { in: [...LIVE_STATUSES] }, AND: where },
    data: { cancelRequested: true },
    select: announcedFields,
  });
  for (const run of asked) announceRun(services.bus, run);
}
