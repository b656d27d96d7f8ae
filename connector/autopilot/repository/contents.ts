import { posix } from "node:path";
import { type Checkout, readable } from "../../git/checkout";
import { type Change, changesBetween, type Entry, SUBMODULE } from "../../git/trees";
import type { BaseFiles, FileChange } from "../audit/changes";

const LINK = "120000";

export async function filesOf(store: Checkout, commit: string): Promise<BaseFiles> {
  const paths = (await store.fields(["ls-tree", "-r", "-z", "--name-only", commit])).map(readable);
  const known = new Set(paths);
  const read = async (path: string): Promise<string> =>
    known.has(path) ? store.text(["cat-file", "blob", `${commit}:${path}`], { accept: () => true }) : "";
  return { paths, read };
}

/** Each file's text, by its entry, from one git process. */
async function textsOf(store: Checkout, entries: Entry[]): Promise<Map<Entry, string>> {
  const blobs = [...new Set(entries)].filter((entry): entry is string => entry?.startsWith(SUBMODULE) === false);
  const input = Buffer.from(blobs.map((entry) => `${entry.slice(7)}\n`).join(""));
  const { stdout } = await store.run(["cat-file", "--batch=%(objectsize)"], { input });
  let at = 0;
  return new Map(
    blobs.map((entry) => {
      const start = stdout.indexOf("\n", at) + 1;
      const end = start + Number(stdout.toString("ascii", at, start));
      at = end + 1;
      return [entry, stdout.toString("utf8", start, end)];
    }),
  );
}

function unfitness({ path, from, to }: Change, text = ""): string | undefined {
  if (to?.startsWith(SUBMODULE) && !from) return "is a repository of its own, whose files a commit would not hold";
  const leaves = posix.isAbsolute(text) || /^\.\.(\/|$)/.test(posix.join(posix.dirname(path), text));
  return to?.startsWith(LINK) && leaves ? "is a link that leads out of the repository" : undefined;
}

/** Read from the objects themselves, so that no attribute can hide a line. */
export async function changesIn(store: Checkout, base: string, tree: string): Promise<FileChange[]> {
  const changes = [...(await changesBetween(store, base, tree)).values()];
  const stats = await store.fields(["diff-tree", "-r", "-z", "--no-renames", "--numstat", base, tree]);
  const texts = await textsOf(
    store,
    changes.flatMap(({ from, to }) => [from, to]),
  );
  const deleted = new Set(changes.flatMap(({ from, to }) => (to ? [] : from)));
  const created = new Set(changes.flatMap(({ from, to }) => (from ? [] : to)));
  return changes.map((change, index) => {
    const { path, from, to } = change;
    const before = texts.get(from);
    const after = texts.get(to);
    const isMoved = (!from && deleted.has(to)) || (!to && created.has(from));
    const counts = isMoved ? [] : (stats[index]?.split("\t", 2) ?? []);
    const [additions = 0, deletions = 0] = counts.map((count) => Number(count) || 0);
    const old = new Set(before?.split("\n"));
    const added = isMoved ? [] : (after?.split("\n").filter((line) => !old.has(line)) ?? []);
    const unfit = unfitness(change, after);
    return { path: readable(path), before, after, added, additions, deletions, isMoved, unfit };
  });
}
