import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { listMigrations, MIGRATIONS_DIR } from "../../server/platform/database/migrate";
import { missingSql, readSchema } from "./diff";

const name = process.argv
  .slice(2)
  .join(" ")
  .toLowerCase()
  .match(/[a-z0-9]+/g)
  ?.join("_");
if (!name) {
  console.error("Name the migration: npm run migration -- add_labels");
  process.exit(1);
}

await mkdir(MIGRATIONS_DIR, { recursive: true });
const sql = await missingSql(await readSchema());
if (sql === undefined) {
  console.log("The migrations already match prisma/schema, so none was written.");
} else {
  const last = Number.parseInt((await listMigrations()).at(-1) ?? "0", 10);
  const file = path.join(MIGRATIONS_DIR, `${String(last + 1).padStart(4, "0")}_${name}.sql`);
  await writeFile(file, sql, { flag: "wx" });
  console.log(`Wrote ${path.relative(process.cwd(), file)}. Read it before you commit: a rename comes out as a drop.`);
}
