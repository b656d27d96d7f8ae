import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { remove } from "../platform/files";

/** For what an agent must read and other users must not see on its command line. The file's folder is removed after. */
export async function withPrivateFile<Value>(
  name: string,
  content: string,
  use: (file: string) => Promise<Value>,
): Promise<Value> {
  const folder = await mkdtemp(join(tmpdir(), "muster-launch-"));
  try {
    await writeFile(join(folder, name), content);
    return await use(join(folder, name));
  } finally {
    await remove(folder);
  }
}
