import { mkdir, readdir, rm } from "node:fs/promises";
import path from "node:path";
import type { BuildOptions } from "esbuild";
import writeFileAtomic from "write-file-atomic";

/** For a bundle that holds its dependencies: those written as CommonJS still expect `require` and `__filename`. */
export const SELF_CONTAINED: BuildOptions = {
  // A UMD build hides its imports from the bundler.
  mainFields: ["module", "main"],
  define: { __filename: "import.meta.filename", __dirname: "import.meta.dirname" },
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
};

/** Node parses all of a bundle at each start, and keeps its text in memory. Names stay, for stack traces. */
export const LEAN: BuildOptions = {
  minifyWhitespace: true,
  lineLimit: 200,
  plugins: [
    {
      // Half of Zod is its messages in sixty languages.
      name: "zod-in-english",
      setup(build) {
        build.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
          contents: 'export { default as en } from "./en.js";',
        }));
      },
    },
  ],
};

/** Replaces the content of `outdir` file by file, so that a program starting meanwhile never reads half of one. */
export async function bundle(options: BuildOptions & { outdir: string }): Promise<void> {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    bundle: true,
    // What is imported lazily goes in a file of its own, and costs nothing until it is needed.
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node26",
    logLevel: "warning",
    ...options,
    write: false,
  });

  await mkdir(options.outdir, { recursive: true });
  // esbuild lists the entry points first, and they must not appear before what they import.
  for (const file of outputFiles.toReversed()) {
    await writeFileAtomic(file.path, file.text, { fsync: false, mode: file.text.startsWith("#!") ? 0o755 : 0o644 });
  }
  const current = new Set(outputFiles.map((file) => path.basename(file.path)));
  for (const name of await readdir(options.outdir)) {
    if (!current.has(name)) await rm(path.join(options.outdir, name), { recursive: true });
  }
}
