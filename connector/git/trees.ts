import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Checkout, type CheckoutOptions, nulSeparated, type RawPath } from "./checkout";
import { GitError } from "./command";

/** A file's mode and object id, as in `100644 e69d…`. Null where there is no file. */
export type Entry = string | null;

export interface Change {
  path: RawPath;
  from: Entry;
  to: Entry;
}

/** The mode of an entry that is another repository. */
export const SUBMODULE = "160000";

const NAMED_AT_MOST = 10;

/** A commit's tree, or before the first commit the empty one. */
export function treeOf(checkout: Checkout, commit: string | null): Promise<string> {
  return checkout.text(commit ? ["rev-parse", `${commit}^{tree}`] : ["mktree"]);
}

/** Runs one of git's `diff-…` commands within the folder. A rename counts as two changes. */
export async function listChanges(checkout: Checkout, args: string[]): Promise<Map<RawPath, Change>> {
  const fields = await checkout.fields([...args, "--raw", "-z", "--no-renames", ...checkout.pathspec]);
  const changes = new Map<RawPath, Change>();
  for (let at = 0; at < fields.length; at += 2) {
    const [summary = "", path = ""] = fields.slice(at, at + 2);
    const [fromMode, toMode, fromId, toId] = summary.slice(1).split(" ");
    const entry = (mode = "", id = ""): Entry => (mode === "000000" ? null : `${mode} ${id}`);
    changes.set(path, { path, from: entry(fromMode, fromId), to: entry(toMode, toId) });
  }
  return changes;
}

export function changesBetween(checkout: Checkout, from: string, to: string): Promise<Map<RawPath, Change>> {
  return listChanges(checkout, ["diff-tree", "-r", from, to]);
}

export async function updateIndex(checkout: Checkout, changes: Change[], options: CheckoutOptions): Promise<void> {
  const lines = changes.flatMap(({ path, from, to }) => {
    if (to) return `${to}\t${path}`;
    return from ? `${from.replace(/^\d+/, "0")}\t${path}` : [];
  });
  await checkout.run(["update-index", "-z", "--index-info"], { ...options, input: nulSeparated(lines) });
}

export function treeWith(checkout: Checkout, tree: string, changes: Change[]): Promise<string> {
  if (changes.length === 0) return Promise.resolve(tree);
  return checkout.withScratch(async (scratch) => {
    const index = join(scratch, "index");
    await checkout.run(["read-tree", tree], { index });
    await updateIndex(checkout, changes, { index });
    return checkout.text(["write-tree"], { index });
  });
}

/** Makes the change from `base` to `theirs` in `ours`, line by line, with no merge driver. Undefined on conflict. */
export async function mergeEntry(
  checkout: Checkout,
  base: Entry,
  ours: Entry,
  theirs: Entry,
): Promise<Entry | undefined> {
  if (ours === base) return theirs;
  if (theirs === base || theirs === ours) return ours;
  const sides = [ours, base, theirs].flatMap((entry) => (entry?.startsWith("100") ? [entry.split(" ")] : []));
  if (sides.length < 3) return undefined;
  const [ourMode, baseMode, theirMode] = sides.map(([mode]) => mode);
  return checkout.withScratch(async (scratch) => {
    const files = await Promise.all(
      sides.map(async ([, id = ""], side) => {
        const file = join(scratch, String(side));
        await writeFile(file, (await checkout.run(["cat-file", "blob", id])).stdout);
        return file;
      }),
    );
    const merged = await checkout.run(["merge-file", "--stdout", ...files], { accept: () => true });
    if (merged.exitCode !== 0) return undefined;
    const id = await checkout.text(["hash-object", "-w", "--stdin"], { input: merged.stdout });
    return `${(ourMode === baseMode ? theirMode : ourMode) ?? ""} ${id}`;
  });
}

/** Carries `changes` over to where the same files have since changed by `drift`. */
export async function transplant(
  checkout: Checkout,
  changes: Change[],
  drift: Map<RawPath, Change>,
): Promise<{ merged: Change[]; conflicts: RawPath[] }> {
  const merged: Change[] = [];
  const conflicts: RawPath[] = [];
  for (const { path, from, to } of changes) {
    const drifted = drift.get(path);
    const present = drifted ? drifted.to : from;
    const result = await mergeEntry(checkout, from, present, to);
    if (result === undefined) conflicts.push(path);
    else if (result !== present) merged.push({ path, from: present, to: result });
  }
  return { merged, conflicts };
}

/** `onto` with `changes` made in it. A file can displace a folder of its name, and the other way round. */
export async function applyOnto(
  checkout: Checkout,
  onto: string,
  changes: Change[],
): Promise<{ tree: string; displaced: RawPath[] }> {
  const tree = await treeWith(checkout, onto, changes);
  const intended = new Set(changes.map(({ path }) => path));
  const changed = await changesBetween(checkout, onto, tree);
  return { tree, displaced: [...changed.keys()].filter((path) => !intended.has(path)) };
}

/** Does nothing for no paths. */
export function refuseOver(checkout: Checkout, paths: RawPath[], explain: (names: string) => string): void {
  if (paths.length === 0) return;
  const names = paths.slice(0, NAMED_AT_MOST).map((path) => checkout.name(path));
  const more = paths.length > NAMED_AT_MOST ? ` and ${paths.length - NAMED_AT_MOST} more` : "";
  throw new GitError("conflict", explain(names.join(", ") + more));
}

/** The files that git would store in another form than they have on disk, as under Git LFS or git-crypt. */
export async function filteredIn(checkout: Checkout, changes: Change[]): Promise<RawPath[]> {
  const input = nulSeparated(changes.map(({ path }) => path));
  const fields = await checkout.fields(["check-attr", "-z", "--stdin", "filter"], { input });
  const isFilter = (name = ""): boolean =>
    ["clean", "smudge", "process"].some((step) => checkout.config.has(`filter.${name}.${step}`));
  return fields.filter((_field, at) => at % 3 === 0 && isFilter(fields[at + 2]));
}

/** With its filter off, such a file would be committed, or written, in the wrong form. */
export async function refuseFiltered(checkout: Checkout, changes: Change[]): Promise<void> {
  const paths = await filteredIn(checkout, changes);
  refuseOver(checkout, paths, (names) => `Muster runs no git filter, and one is set for ${names}. Use a terminal.`);
}
