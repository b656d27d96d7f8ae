import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { runQuietly } from "./command";

/** Only these fields ship. The others name sources and libraries, which the bundle has made needless. */
const Manifest = z.object({
  name: z.string(),
  version: z.string(),
  description: z.string(),
  license: z.string(),
  type: z.string(),
  engines: z.record(z.string(), z.string()),
  exports: z.object({ ".": z.unknown() }),
  bin: z.record(z.string(), z.string()),
  files: z.array(z.string()),
  openclaw: z.object({ extensions: z.array(z.string()) }),
});

/** Packs the built connector as a tarball that installs with no registry. */
export async function packConnector(tarball: string): Promise<void> {
  const manifest = Manifest.parse(JSON.parse(await readFile("connector/package.json", "utf8")));
  const stage = await mkdtemp(path.join(tmpdir(), "muster-pack-"));
  try {
    for (const name of manifest.files)
      await cp(path.join("connector", name), path.join(stage, name), { recursive: true });
    await cp("LICENSE", path.join(stage, "LICENSE"));
    await writeFile(path.join(stage, "package.json"), JSON.stringify(manifest, null, 2));
    // Under `npm pack --dry-run` of the server, npm would hand that setting down.
    await runQuietly("npm", ["pack", stage, "--pack-destination", stage, "--offline", "--no-dry-run"]);
    await writeFileAtomic(tarball, await readFile(path.join(stage, `muster-connector-${manifest.version}.tgz`)));
  } finally {
    await rm(stage, { recursive: true, force: true });
  }
}
