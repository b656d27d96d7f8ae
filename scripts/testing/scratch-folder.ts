import { chmod, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";

/** Global set-up of Vitest and Playwright: whatever a test puts in the temporary folder is removed after the run. */
export default async function useScratchFolder(): Promise<() => Promise<void>> {
  // A short name, since sockets are made below it.
  const folder = await mkdtemp(path.join(tmpdir(), "mt-"));
  // Under root, Postgres runs as another user, who must be able to pass through.
  await chmod(folder, 0o711);
  process.env.TMPDIR = folder;
  return () => rm(folder, { recursive: true, force: true, maxRetries: 5 });
}
