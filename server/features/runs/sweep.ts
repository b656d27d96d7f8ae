import { QUEUE_TIMEOUT_MS, statusesBefore } from "@muster/connector/protocol";
import type { Services } from "../../platform/context";
import { silentSince } from "../devices/presence";
import { UNPAIRED_OUTCOME } from "../devices/unpairing";
import { announcedFields, announceToViewers } from "./announce";
import { endRuns } from "./ending";

/** Settles what only time can settle, so that no run stays live for ever unnoticed. */
export async function sweepRuns(services: Services): Promise<void> {
  const lost = await services.db.run.updateManyAndReturn({
    where: { status: { in: statusesBefore("lost") }, device: { lastSeenAt: { lt: silentSince() } } },
    data: { status: "lost" },
    select: announcedFields,
  });
  for (const run of lost) announceToViewers(services.bus, run);

  await endRuns(services, { device: { unpairedAt: { not: null } } }, UNPAIRED_OUTCOME);
  const longAgo = { lt: new Date(Date.now() - QUEUE_TIMEOUT_MS) };
  const workspace = { pausedAt: null, OR: [{ resumedAt: null }, { resumedAt: longAgo }] };
  await endRuns(
    services,
    { status: "queued", workspace, createdAt: longAgo },
    {
      status: "timed_out",
      failure: {
        reason: "unclaimed",
        message: "The agent did not start on this within 24 hours.",
        remedy: "Check that its device is online and the agent is started, then retry.",
      },
    },
  );
}
