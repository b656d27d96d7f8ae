import { lstatSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Checkout, readable } from "../../git/checkout";
import { runGit, type Settings as GitSettings } from "../../git/command";
import { applyOnto, changesBetween, SUBMODULE, transplant, treeOf, treeWith, updateIndex } from "../../git/trees";
import { sha256 } from "../../platform/digest";
import { remove } from "../../platform/files";
import type { Settings } from "../config/folder";
import { renew, writeExcludes } from "./git-folder";
import { type LeftOut, leftOutBy } from "./left-out";

export const SLOW_MS = 30 * 60_000;
/** What a round's state names must outlast a power cut as that does. */
const DURABLE: GitSettings = [
  ["core.fsync", "objects"],
  ["core.fsyncMethod", "batch"],
];

export function repositoryKey({ repo_url }: Settings): string {
  return sha256(repo_url).slice(0, 12);
}

/**
 * Autopilot's own copy of a repository. Commits are made in, and pushed from, a store in which nobody works. The folders
 * of the agent and the tests each get a `.git` without a remote, which is thrown away unread.
 */
export class Clone {
  /** The agent's folder before and after its latest setup. */
  private setup: { before: string; after: string } | undefined;

  private constructor(
    readonly store: Checkout,
    /** The agent's folder. */
    readonly work: string,
    private readonly settings: Settings,
    private readonly leftOut: LeftOut,
  ) {}

  static async open(place: string, settings: Settings): Promise<Clone> {
    const folder = join(place, repositoryKey(settings));
    const top = join(folder, "store");
    await renew(top);
    const store = await Checkout.open(top, join(top, ".git", "objects"));
    return new Clone(store, join(folder, "work"), settings, leftOutBy(settings));
  }

  /** To be called after anyone else's code has run. */
  async reclaim(): Promise<void> {
    await renew(this.store.layout.top);
    await writeExcludes(this.store.layout.top, this.leftOut.untracked);
  }

  /** Makes `folder` a checkout of `base`, with `tree` as its uncommitted files. */
  async checkOut(folder: string, base: string, tree = base): Promise<void> {
    const { branch, git_identity: identity } = this.settings;
    const objects = join(this.store.layout.gitDir, "objects");
    // Cleaning through a link would empty some other folder.
    await remove(lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() ? join(folder, ".git") : folder);
    await mkdir(folder, { recursive: true });
    await runGit(folder, ["init", "--quiet", "--template=", `--initial-branch=${branch}`]);
    await writeFile(join(folder, ".git", "objects", "info", "alternates"), `${objects}\n`);
    await writeExcludes(folder, this.leftOut.untracked);
    const checkout = await Checkout.open(folder, objects);
    const clean = ["clean", "-ffdxq", ...this.leftOut.preserved.map((pattern) => `--exclude=${pattern}`)];
    const reset = ["read-tree", "--reset", "-u", tree];
    const submodules = await this.submodulesIn(tree);
    const steps = [
      ["config", "user.name", identity.name],
      ["config", "user.email", identity.email],
      ["update-ref", "HEAD", base],
      ["read-tree", tree],
      // Files that are already right keep their times, and builds stay incremental.
      ["update-index", "-q", "--refresh"],
      reset,
      // A submodule's files refer to the `.git` that is gone, and would keep the setup from fetching it again.
      ...(submodules.length > 0 ? [["update-index", "--force-remove", "--", ...submodules], clean, reset] : [clean]),
      ...(tree === base ? [] : [["read-tree", "--reset", base]]),
    ];
    for (const args of steps) await checkout.run(args, { inRepository: true, timeoutMs: SLOW_MS });
  }

  /** To be called when the setup has run in the agent's folder, which held `tree`. */
  async noteSetup(base: string, tree: string): Promise<void> {
    this.setup = { before: tree, after: await this.filesInWork(base) };
  }

  /** The agent's work as a tree. What the setup wrote is no part of it, unless the agent has changed that since. */
  async snapshot(base: string): Promise<string> {
    const { store, setup } = this;
    const files = await this.filesInWork(base);
    if (!setup) return files;
    const touched = await changesBetween(store, setup.after, files);
    const undo = [...(await changesBetween(store, setup.after, setup.before)).values()];
    return treeWith(
      store,
      files,
      undo.filter(({ path }) => !touched.has(path)),
    );
  }

  /** The files of `tree` that are no longer so in the folder. */
  async rewrittenIn(folder: string, tree: string): Promise<string[]> {
    await this.reclaim();
    const now = await this.treeFrom(folder, tree, ["add", "--update"]);
    return [...(await changesBetween(this.store, tree, now)).keys()].map(readable);
  }

  /** The change from `base` to `tree`, made on `tip`. */
  async rebase(base: string, tree: string, tip: string): Promise<{ tree: string; conflicts: string[] }> {
    const { store } = this;
    const own = [...(await changesBetween(store, base, tree)).values()];
    const { merged, conflicts } = await transplant(store, own, await changesBetween(store, base, tip));
    const { tree: result, displaced } = await applyOnto(store, tip, merged);
    return { tree: result, conflicts: [...conflicts, ...displaced].map(readable) };
  }

  async commit(base: string, tree: string, message: string): Promise<string> {
    const { name, email } = this.settings.git_identity;
    const env = {
      GIT_AUTHOR_NAME: name,
      GIT_AUTHOR_EMAIL: email,
      GIT_COMMITTER_NAME: name,
      GIT_COMMITTER_EMAIL: email,
    };
    const options = { env, input: Buffer.from(`${message}\n`), settings: DURABLE };
    const { stdout } = await runGit(this.store.layout.top, ["commit-tree", "--no-gpg-sign", "-p", base, tree], options);
    return stdout.toString().trim();
  }

  async contains(tip: string, commit: string): Promise<boolean> {
    const args = ["merge-base", "--is-ancestor", commit, tip];
    return (await this.store.run(args, { accept: (code) => code === 1 })).exitCode === 0;
  }

  treeOf(commit: string): Promise<string> {
    return treeOf(this.store, commit);
  }

  /** For `git apply`. */
  async patch(base: string, tree: string): Promise<Buffer> {
    return (await this.store.run(["diff-tree", "--patch", "--binary", "--no-ext-diff", base, tree])).stdout;
  }

  private async submodulesIn(tree: string): Promise<string[]> {
    const folders = await this.store.fields(["ls-tree", "-r", "-d", "-z", tree]);
    return folders.flatMap((line) => (line.startsWith(SUBMODULE) ? readable(line.slice(line.indexOf("\t") + 1)) : []));
  }

  /** The tree that the agent's folder makes on top of `base`. What was staged or committed there plays no part. */
  private async filesInWork(base: string): Promise<string> {
    const { store, leftOut } = this;
    await this.reclaim();
    const whole = await this.treeFrom(this.work, base, ["add", "--all", "--ignore-errors"]);
    const undo = [...(await changesBetween(store, whole, base)).values()];
    return treeWith(
      store,
      whole,
      undo.filter(({ path, to }) => leftOut.excludes(readable(path), to === null)),
    );
  }

  private treeFrom(folder: string, start: string, add: string[]): Promise<string> {
    const { store } = this;
    return store.withScratch(async (scratch) => {
      const options = { index: join(scratch, "index"), settings: DURABLE, timeoutMs: SLOW_MS };
      await store.run(["read-tree", start], options);
      const inFolder = `--work-tree=${folder}`;
      const { exitCode } = await store.run([inFolder, ...add], { ...options, accept: (code) => code === 1 });
      if (exitCode === 1 && add.includes("--all")) {
        // Git skips a repository that has no commit yet. Entered like any other, it is seen by the audit.
        const skipped = await store.fields([inFolder, "ls-files", "-z", "--others", "--exclude-standard"], options);
        const nested = skipped.filter((path) => path.endsWith("/")).map((path) => path.slice(0, -1));
        await updateIndex(
          store,
          nested.map((path) => ({ path, from: null, to: `${SUBMODULE} ${start}` })),
          options,
        );
      }
      return store.text(["write-tree"], options);
    });
  }
}
