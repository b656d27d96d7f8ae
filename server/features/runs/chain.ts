import type { Tx } from "../../platform/database";

export interface Speaker {
  agentName: string;
  ownerId: string;
}

/** The agent of a run, and those that handed off to it, nearest first. Each one's owner can put words in its mouth. */
export async function speakersOf(db: Tx, chainId: string, runId: string): Promise<Speaker[]> {
  const runs = await db.run.findMany({
    where: { chainId },
    select: { id: true, parentId: true, agent: { select: { name: true } }, device: { select: { ownerId: true } } },
  });
  const byId = new Map(runs.map((run) => [run.id, run]));
  const speakers: Speaker[] = [];
  for (let run = byId.get(runId); run; run = byId.get(run.parentId ?? "")) {
    speakers.push({ agentName: run.agent.name, ownerId: run.device.ownerId });
  }
  return speakers;
}
