import { ensureDaemon } from "../daemon/launch";
import type { Home } from "../state/home";
import { JobRecords } from "./records";

/** The request is on disk before the first await. Resolves when the job has ended: true if this cancelled it. */
export async function cancelAndWait(home: Home, id: string): Promise<boolean> {
  const records = new JobRecords(home);
  if (!records.cancel(id)) return false;
  await ensureDaemon(home);
  await records.ended(id);
  return records.get(id)?.status === "cancelled";
}
