import assert from "node:assert/strict";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Plugin } from "esbuild";
import { bundle } from "../../scripts/build/bundle";
import { SERVER_BUNDLE } from "../../scripts/build/steps";
import { packageRoot } from "../../server/platform/package-root";

const COMMIT = /const taken = await (\([^;]+\));/;

const acknowledgeEarly: Plugin = {
  name: "acknowledge before the commit",
  setup(build) {
    build.onLoad({ filter: /ingest\/ingest\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      assert.match(source, COMMIT, "The line to mutate has changed. Update COMMIT in e2e/faults/mutant.ts.");
      return { loader: "ts", contents: source.replace(COMMIT, "const taken = true; $1.catch(() => undefined);") };
    });
  },
};

/** Lends `use` a temporary build of the server that acknowledges events without waiting for their commit. */
export async function withMutant<Result>(use: (program: string) => Promise<Result>): Promise<Result> {
  // Beside the real build, since a server finds its files from where it lies.
  const outdir = await mkdtemp(join(packageRoot, "dist/mutant-"));
  try {
    await bundle({ ...SERVER_BUNDLE, outdir, plugins: [acknowledgeEarly] });
    return await use(join(outdir, "cli.js"));
  } finally {
    await rm(outdir, { recursive: true });
  }
}
