import { type ChangedFile, type Diff, MAX_DIFF_FILES, MAX_EVENT_BYTES, MAX_PATCH_CHARS } from "../protocol";
import { type Checkout, readable } from "./checkout";

/** What a diff must not show. */
export interface Censor {
  hidesFile(path: string): boolean;
  scrub(text: string): string;
}

const LIST_BYTES = MAX_EVENT_BYTES * 0.35;
const PATCH_BYTES = MAX_EVENT_BYTES * 0.55;
const READ_AT_MOST_BYTES = 64 * 2 ** 20;
const STATUSES: Record<string, ChangedFile["status"]> = { A: "added", D: "deleted", R: "renamed" };

const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** Reads `--raw --numstat -z`, which lists the files twice in one order. */
function listFiles(fields: string[]): ChangedFile[] {
  const files: ChangedFile[] = [];
  let at = 0;
  const next = (): string => fields[at++] ?? "";
  while (fields[at]?.startsWith(":")) {
    const [from = "", to = "", , , letter = ""] = next().slice(1).split(" ");
    const status = STATUSES[letter.charAt(0)] ?? "modified";
    const oldPath = status === "renamed" ? readable(next()) : undefined;
    const mode = from !== to && status !== "added" && status !== "deleted" ? { from, to } : undefined;
    files.push({ path: readable(next()), oldPath, status, mode, additions: 0, deletions: 0, patch: "" });
  }
  return files.map((file) => {
    const [additions, deletions] = next().split("\t");
    if (file.oldPath) at += 2;
    if (additions === "-") return { ...file, cut: "binary" };
    return { ...file, additions: Number(additions), deletions: Number(deletions) };
  });
}

/** Each file's hunks. Git prints a file that became a link as two parts under the same heading. */
function splitPatches(output: string): string[] {
  const patches: string[] = [];
  let lastHeading = "";
  for (const part of output.split(/(?<=\n)(?=diff --git )/)) {
    const heading = part.slice(0, part.indexOf("\n"));
    const start = part.indexOf("\n@@ ");
    const earlier = heading === lastHeading ? (patches.pop() ?? "") : "";
    patches.push(earlier + (start < 0 ? "" : part.slice(start + 1)));
    lastHeading = heading;
  }
  return patches;
}

function withinListLimit(files: ChangedFile[]): ChangedFile[] {
  const listed: ChangedFile[] = [];
  let room = LIST_BYTES;
  for (const file of files.slice(0, MAX_DIFF_FILES)) {
    room -= sizeOf(file);
    if (room <= 0) break;
    listed.push(file);
  }
  return listed;
}

/** Small patches are served first, so that a generated file crowds out no handwritten one. */
function fitPatches(files: ChangedFile[]): void {
  let room = PATCH_BYTES;
  for (const file of files.toSorted((a, b) => a.patch.length - b.patch.length)) {
    const start = file.patch.slice(0, file.patch.lastIndexOf("\n", MAX_PATCH_CHARS - 1) + 1);
    const patch = sizeOf(start) <= room ? start : "";
    if (patch !== file.patch) file.cut = "size";
    file.patch = patch;
    room -= sizeOf(patch);
  }
}

/** The folder's changes between two trees, fit for an event. Runs no external diff and no textconv. */
export async function diffTrees(checkout: Checkout, before: string, after: string, censor: Censor): Promise<Diff> {
  const { prefix } = checkout.layout;
  const command = ["diff-tree", "-r", "-M", "--no-ext-diff", "--no-textconv", `--relative=${prefix}`, before, after];
  const [fields, { stdout }] = await Promise.all([
    checkout.fields([...command, "--raw", "--numstat", "-z"]),
    checkout.run([...command, "--patch"], {
      limit: READ_AT_MOST_BYTES,
      settings: [["diff.suppressBlankEmpty", "false"]],
    }),
  ]);
  const all = listFiles(fields);
  const patches = splitPatches(stdout.toString());
  if (stdout.length >= READ_AT_MOST_BYTES) patches.pop();

  const listed = withinListLimit(all);
  const files = listed.map((file, at): ChangedFile => {
    const patch = patches[at];
    if (file.cut) return file;
    if ([file.path, file.oldPath].some((path) => path && censor.hidesFile(path))) return { ...file, cut: "secret" };
    if (patch === undefined) return { ...file, cut: "size" };
    // More is scrubbed than can be kept, so that the cut cannot halve a secret.
    const scrubbed = { ...file, patch: censor.scrub(patch.slice(0, 2 * MAX_PATCH_CHARS)) };
    return patch.length > 2 * MAX_PATCH_CHARS ? { ...scrubbed, cut: "size" } : scrubbed;
  });
  fitPatches(files);
  const total = (key: "additions" | "deletions"): number => all.reduce((sum, file) => sum + file[key], 0);
  return { before, after, files, fileCount: all.length, additions: total("additions"), deletions: total("deletions") };
}
