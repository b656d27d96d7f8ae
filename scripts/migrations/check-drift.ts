import { missingSql, readSchema } from "./diff";

const sql = await missingSql(await readSchema(process.argv[2]));
if (sql !== undefined) {
  console.error(`The migrations lack these changes of the schema. Run: npm run migration -- NAME\n\n${sql}`);
  process.exit(1);
}
console.log("The migrations match the schema.");
