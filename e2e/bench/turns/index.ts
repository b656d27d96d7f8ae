import { userInfo } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import * as z from "zod";
import { isolation } from "../../../scripts/testing/isolation";
import { installRealClis } from "../../fixtures/real-clis";
import type { Row } from "../statistics";

const Rows = z.array(
  z.object({
    name: z.string(),
    unit: z.string(),
    muster: z.number(),
    spread: z.tuple([z.number(), z.number()]),
    target: z.string().optional(),
    met: z.boolean().optional(),
  }),
);

/** What a mention adds to the first token of the real CLIs, which run cut off from the network. */
export async function turns(database: string): Promise<Row[]> {
  await installRealClis();
  const cutOff = await isolation();
  const { uid, gid } = userInfo();
  // The namespace makes anyone root, and Postgres refuses to run as that.
  const asBefore = cutOff.length > 0 && uid !== 0 ? ["unshare", `--map-user=${uid}`, `--map-group=${gid}`] : [];
  const script = [process.execPath, "--import", "tsx", join(import.meta.dirname, "cut-off.ts"), database];
  const { stdout } = await execa({ stderr: "inherit" })`${[...cutOff, ...asBefore, ...script]}`;
  return Rows.parse(JSON.parse(stdout));
}
