import type { Command } from "commander";
import { forOwner } from "./define";

export function addGrantCommands(program: Command): void {
  const commands = (): Promise<typeof import("../commands/grants")> => import("../commands/grants");
  const grants = program.command("grants").description("list and revoke remembered approvals");
  forOwner(
    grants.command("list").description("show the remembered approvals and what each covers"),
    async () => (await commands()).list,
  );
  forOwner(
    grants
      .command("revoke")
      .description("forget an approval, so that such calls are asked about again")
      .argument("[id]", "the grant's id, or its start")
      .option("--all", "revoke every grant on this device"),
    async () => (await commands()).revoke,
  );
}
