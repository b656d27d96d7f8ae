import type { Checkout, RawPath } from "../git/checkout";
import { branchOf, commitTree } from "../git/commit";
import { diffTrees } from "../git/diff";
import { countUnpushed, openPullRequest, push, remoteFor } from "../git/remote";
import { revertSpan } from "../git/revert";
import { pickShares, uncommittedIn } from "../git/share";
import { positionOf, type Snapshot, takeSnapshot } from "../git/snapshot";
import { type Change, refuseOver, treeOf, treeWith } from "../git/trees";
import { isFolder } from "../platform/files";
import type { CallHandlers, CHANGE_CALLS } from "../protocol";
import { censorFor } from "../runner/changes/censor";
import { type ChangeRecord, openCheckout } from "../runner/changes/records";
import type { Runner } from "../runner/runner";
import type { Config } from "../state/config";
import { ConnectorError } from "../state/errors";
import type { Home } from "../state/home";
import { agentPath } from "../state/search-path";

interface Host {
  home: Home;
  runner: Runner;
  config: () => Config;
}

interface Work {
  record: ChangeRecord;
  checkout: Checkout;
}

/** The tree that a commit would have. */
interface Proposal {
  base: string;
  tree: string;
  changes: Change[];
  entangled: RawPath[];
  /** Those of its new files that git used to ignore. */
  exposed: RawPath[];
}

const moved = (): ConnectorError =>
  new ConnectorError("conflict", "The folder has changed since this review. Look at it again, then retry.");

/** What a workspace can do with the changes of its own runs. It names a run; the device knows the folder. */
export function changeCalls({ home, runner, config }: Host, deviceId: string): CallHandlers<typeof CHANGE_CALLS> {
  const { changes } = runner;

  async function workOf(runId: string): Promise<Work> {
    const record = changes.records.get(runId);
    if (record?.deviceId !== deviceId) {
      throw new ConnectorError(
        "not_found",
        "The device has no record of this run's changes. It keeps them for 30 days.",
      );
    }
    const checkout = isFolder(record.folder) && (await openCheckout(home, record.folder));
    if (!checkout) throw new ConnectorError("not_found", "The run's folder or worktree is no longer on the device.");
    return { record, checkout };
  }

  async function proposal({ record, checkout }: Work, now: Snapshot): Promise<Proposal> {
    const [base, uncommitted] = await Promise.all([treeOf(checkout, now.head), uncommittedIn(checkout, now)]);
    const picked = record.source
      ? { changes: [...uncommitted.values()], entangled: [] }
      : await pickShares(checkout, changes.records.shares(record), uncommitted);
    const wasIgnored = new Set(changes.records.exposed(record.folder));
    const exposed = picked.changes.flatMap(({ path, from }) => (!from && wasIgnored.has(path) ? path : []));
    return { ...picked, base, tree: await treeWith(checkout, base, picked.changes), exposed };
  }

  async function branchAt(checkout: Checkout, head: string): Promise<string> {
    const position = await positionOf(checkout);
    if (position.head !== head) throw moved();
    return branchOf(position);
  }

  return {
    async changeState({ runId }) {
      const { record, checkout } = await workOf(runId);
      const now = await takeSnapshot(checkout);
      const { base, tree, entangled, exposed, changes: proposed } = await proposal({ record, checkout }, now);
      const censor = await censorFor(checkout, runner.executor.redactorFor({}), proposed, exposed);
      const remote = remoteFor(checkout, now.branch);
      const project = config().projects.find(({ path }) => path === (record.source ?? record.folder));
      return {
        branch: now.branch,
        head: now.head,
        tree: now.tree,
        worktree: record.source !== undefined,
        uncommitted: await diffTrees(checkout, base, tree, censor),
        entangled: entangled.map((path) => checkout.name(path)),
        remote: remote?.label ?? null,
        unpushed: remote && now.head ? await countUnpushed(checkout, remote, now.head) : 0,
        // A job's environment was its terminal's, and is gone.
        hasCheck: project?.check !== undefined && !record.isJob,
        busy: changes.isBusy(record.folder),
      };
    },

    async commitChanges({ runId, message, ...reviewed }) {
      const { record, checkout } = await workOf(runId);
      return changes.whileIdle(record.folder, async () => {
        const now = await takeSnapshot(checkout);
        if (now.tree !== reviewed.tree || now.head !== reviewed.head) throw moved();
        const { tree, entangled, exposed } = await proposal({ record, checkout }, now);
        refuseOver(
          checkout,
          exposed,
          (names) => `Git ignored ${names} until a run changed that. Ignore it again, or commit it in a terminal.`,
        );
        refuseOver(
          checkout,
          entangled,
          (names) => `The work in ${names} is mixed with other unsaved edits. Commit that in a terminal.`,
        );
        const commit = await commitTree(checkout, { ...now, tree, message, keepsStaged: !record.source });
        return { commit, branch: branchOf(now) };
      });
    },

    async pushChanges({ runId, head }) {
      const { checkout } = await workOf(runId);
      const branch = await branchAt(checkout, head);
      return { branch, remote: (await push(checkout, branch, head)).label };
    },

    async openPullRequest({ runId, ...wanted }) {
      const { checkout } = await workOf(runId);
      const branch = await branchAt(checkout, wanted.head);
      return openPullRequest(checkout, { ...wanted, branch }, agentPath(home, config()));
    },

    async revertRun({ runId }) {
      const { record, checkout } = await workOf(runId);
      return changes.whileIdle(record.folder, async () => {
        const { before, fileCount } = await revertSpan(checkout, record);
        const after = await takeSnapshot(checkout);
        await changes.records.addShares(record, checkout, before, after);
        return { tree: after.tree, fileCount };
      });
    },
  };
}
