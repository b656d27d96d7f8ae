import { createHash } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import writeFileAtomic from "write-file-atomic";

/** A file of the connector's package. Right from source and from the bundle, which both lie one folder below its root. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

/** Named after its content, since agents of one type share the folder and differ in their settings. */
export async function generatedFile(stateDir: string, extension: string, content: string): Promise<string> {
  const file = join(stateDir, `${createHash("sha256").update(content).digest("hex").slice(0, 16)}.${extension}`);
  await mkdir(stateDir, { recursive: true, mode: 0o700 });
  await writeFileAtomic(file, content, { fsync: false });
  return file;
}
