import { writeFile } from "node:fs/promises";
import { format, resolveConfig } from "prettier";
import { clientTypes } from "./client-types";
import { readProcedures } from "./procedures";

const filepath = "connector/sdk/generated/procedures.ts";
await writeFile(
  filepath,
  await format(clientTypes(readProcedures()), { ...(await resolveConfig(filepath)), filepath }),
);
