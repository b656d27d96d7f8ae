import { readFile } from "node:fs/promises";
import { missingSql, SCHEMA_FILE } from "./diff";

const sql = await missingSql(await readFile(process.argv[2] ?? SCHEMA_FILE, "utf8"));
if (sql !== undefined) {
  console.error(`The migrations lack these changes of the schema. Run: npm run migration -- NAME\n\n${sql}`);
  process.exit(1);
}
console.log("The migrations match the schema.");
