import { readdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { listMigrations, MIGRATIONS_DIR } from "../../server/platform/database/migrate";
import { packageRoot } from "../../server/platform/package-root";

const SCHEMA_DIR = path.join(packageRoot, "prisma/schema");
const SCHEMA_FILE = path.join(SCHEMA_DIR, "all.prisma");

/** The schema's files as one text. */
export async function readSchema(folder = SCHEMA_DIR): Promise<string> {
  const names = (await readdir(folder)).filter((name) => name.endsWith(".prisma")).sort();
  return (await Promise.all(names.map((name) => readFile(path.join(folder, name), "utf8")))).join("\n");
}

/** The package's own entry imports the `.wasm` file as a module, which Node cannot. */
async function loadEngine(): Promise<void> {
  const entry = createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm");
  const code = await readFile(path.join(path.dirname(entry), "schema_engine_bg.wasm"));
  const glue = bindings as typeof bindings & WebAssembly.ModuleImports & { __wbg_set_wasm(exports: unknown): void };
  const { instance } = await WebAssembly.instantiate(code, { "./schema_engine_bg.js": glue });
  glue.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
}

/** The SQL that takes a database with every migration applied to `schema`, or nothing if they agree. */
export async function missingSql(schema: string): Promise<string | undefined> {
  const [database] = await Promise.all([PGlite.create(), loadEngine()]);
  try {
    for (const file of await listMigrations())
      await database.exec(await readFile(path.join(MIGRATIONS_DIR, file), "utf8"));
    const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(database));
    const engine = await bindings.SchemaEngine.new({ datamodels: [[SCHEMA_FILE, schema]] }, () => undefined, adapter);
    const files = [{ path: SCHEMA_FILE, content: schema }];
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir: SCHEMA_DIR },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? undefined : `${(stdout ?? "").trim()}\n`;
  } finally {
    if (!database.closed) await database.close();
  }
}
