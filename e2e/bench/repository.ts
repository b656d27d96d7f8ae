import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestDevice } from "../fixtures/device";

const FILES_PER_FOLDER = 50;

/** A git repository on the device with one commit of so many small files. Returns its folder. */
export async function repositoryOf(device: TestDevice, files: number): Promise<string> {
  const cwd = device.folder(`repository-${files}`);
  for (let file = 0; file < files; file++) {
    const folder = join(cwd, `part-${Math.floor(file / FILES_PER_FOLDER)}`);
    if (file % FILES_PER_FOLDER === 0) mkdirSync(folder);
    writeFileSync(join(folder, `${file}.txt`), `File ${file}\n`);
  }
  const git = "git -c user.name=Owner -c user.email=owner@example.com -c gc.auto=0 -c core.bigFileThreshold=1";
  // Git reads every file that is as young as its index again and again, until the index is written a second later.
  const line = `git init -q && ${git} add . && ${git} commit -qm Begin && sleep 2 && git status`;
  const { exitCode, stderr } = await device.shell(line, { cwd });
  if (exitCode !== 0) throw new Error(stderr);
  return cwd;
}
