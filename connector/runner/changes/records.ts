import { join } from "node:path";
import * as z from "zod";
import { Checkout, isInGit, type RawPath } from "../../git/checkout";
import { addToShares, Share, uncommittedIn } from "../../git/share";
import type { Snapshot } from "../../git/snapshot";
import { sha256 } from "../../platform/digest";
import { readStored, store } from "../../platform/stored";
import type { Home } from "../../state/home";

/** What the device keeps of a run that changed files, so that a workspace need only name the run. */
export const ChangeRecord = z.object({
  deviceId: z.string().optional(),
  /** The thread's id, or for a run with none, its own. */
  scope: z.string(),
  folder: z.string(),
  /** For a run in its thread's worktree, the folder that this was made from. */
  source: z.string().optional(),
  isJob: z.boolean(),
  before: z.string(),
  after: z.string(),
  spared: z.array(z.string()),
});
export type ChangeRecord = z.infer<typeof ChangeRecord>;

export async function openCheckout(home: Home, folder: string): Promise<Checkout | undefined> {
  return isInGit(folder) ? Checkout.open(folder, home.folder("changes", "objects")) : undefined;
}

export class ChangeRecords {
  constructor(private readonly home: Home) {}

  get(runId: string): ChangeRecord | undefined {
    return readStored(ChangeRecord, this.path(runId));
  }

  save(runId: string, record: ChangeRecord): Promise<void> {
    return store(this.path(runId), record);
  }

  shares(record: ChangeRecord): Share[] {
    return readStored(z.array(Share), this.sharesPath(record)) ?? [];
  }

  /** In a worktree everything is the thread's, so nothing needs to be told apart. */
  async addShares(record: ChangeRecord, checkout: Checkout, before: Snapshot, after: Snapshot): Promise<void> {
    if (record.source) return;
    await store(this.sharesPath(record), await addToShares(checkout, this.shares(record), before, after));
  }

  /** The folder's files that git ignored until a run changed what it ignores, and that nobody has committed since. */
  exposed(folder: string): RawPath[] {
    return readStored(z.array(z.string()), this.pathFor(folder)) ?? [];
  }

  /** Returns the files whose content the run's diff must not show. */
  async addExposed({ folder, spared }: ChangeRecord, checkout: Checkout, after: Snapshot): Promise<RawPath[]> {
    const paths = [...new Set([...this.exposed(folder), ...spared])];
    if (paths.length === 0) return [];
    const uncommitted = await uncommittedIn(checkout, after);
    const exposed = paths.filter((path) => uncommitted.get(path)?.from === null);
    await store(this.pathFor(folder), exposed);
    return paths;
  }

  private sharesPath({ deviceId, scope, folder }: ChangeRecord): string {
    return this.pathFor([deviceId, scope, folder]);
  }

  private pathFor(key: unknown): string {
    return this.path(sha256(JSON.stringify(key)));
  }

  private path(name: string): string {
    return join(this.home.folder("changes", "records"), `${name}.json`);
  }
}
