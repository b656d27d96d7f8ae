import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";

const RELATIVE_IMPORT = /(from ")(\.[^"]+)"/g;

/** Writes the types of `entry` and of what they refer to, twice: for `import`, and for `require`. */
export async function writeDeclarations(root: string, entry: string, outdir: string): Promise<void> {
  const { default: ts } = await import("typescript");
  const modules = new Set([entry]);
  for (const name of modules) {
    const source = await readFile(path.join(root, `${name}.ts`), "utf8");
    const { outputText } = ts.transpileDeclaration(source, {});
    for (const [, , target = ""] of outputText.matchAll(RELATIVE_IMPORT))
      modules.add(path.join(path.dirname(name), target));
    await mkdir(path.dirname(path.join(outdir, name)), { recursive: true });
    for (const flavour of ["", "c"]) {
      await writeFile(
        path.join(outdir, `${name}.d.${flavour}ts`),
        outputText.replace(RELATIVE_IMPORT, `$1$2.${flavour}js"`),
      );
    }
  }
}
