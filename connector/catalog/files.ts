import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { sha256 } from "../platform/digest";

/** Named after its content, since agents of one type share the folder and differ in their settings. */
export async function generatedFile(stateDir: string, extension: string, content: string): Promise<string> {
  const file = join(stateDir, `${sha256(content).slice(0, 16)}.${extension}`);
  await mkdir(stateDir, { recursive: true, mode: 0o700 });
  await writeFileAtomic(file, content, { fsync: false });
  return file;
}
