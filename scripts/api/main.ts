// Writes what is generated from the router, or with --check fails if any of it is out of date.
import { readFile, writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { format, resolveConfig } from "prettier";
import { clientTypes } from "./client-types";
import { readProcedures } from "./procedures";
import { withReference } from "./reference";

const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;
const procedures = readProcedures();

const GENERATED: Record<string, (current: string) => string> = {
  "connector/sdk/generated/procedures.ts": () => clientTypes(procedures),
  "docs/api.md": (page) => withReference(page, procedures),
};

for (const [filepath, generate] of Object.entries(GENERATED)) {
  const current = await readFile(filepath, "utf8");
  const wanted = await format(generate(current), { ...(await resolveConfig(filepath)), filepath });
  if (wanted === current) continue;
  if (check) {
    console.error(`${filepath} does not match the router. Run: npm run api`);
    process.exitCode = 1;
  } else await writeFile(filepath, wanted);
}
