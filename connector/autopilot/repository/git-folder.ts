import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { runGit } from "../../git/command";
import { remove } from "../../platform/files";

export async function writeExcludes(top: string, patterns: string[]): Promise<void> {
  await mkdir(join(top, ".git", "info"), { recursive: true });
  await writeFile(join(top, ".git", "info", "exclude"), `${patterns.join("\n")}\n`);
}

/** Keeps the store's objects and refs alone, so that no setting, hook or lock that was left there counts. */
export async function renew(top: string): Promise<void> {
  const gitDir = join(top, ".git");
  await mkdir(join(gitDir, "refs"), { recursive: true });
  const others = (await readdir(gitDir)).filter((name) => !["objects", "refs", "packed-refs"].includes(name));
  const locks = (await readdir(join(gitDir, "refs"), { recursive: true })).filter((name) => name.endsWith(".lock"));
  await Promise.all([...others, ...locks.map((name) => join("refs", name))].map((name) => remove(join(gitDir, name))));
  await runGit(top, ["init", "--quiet", "--template="]);
}
