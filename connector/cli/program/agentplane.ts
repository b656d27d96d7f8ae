import { type Command, Option } from "commander";
import { forAnyone, forOwner } from "./define";

const SETTINGS = "agentplaneBin, defaultRoot, allowedRoots, mutationMode, injectPromptGuidance or commandTimeoutMs";

const project = (description: string): Option => new Option("--project <folder>", description);

export function addAgentPlaneCommands(program: Command): void {
  const load = (): Promise<typeof import("../commands/agentplane")> => import("../commands/agentplane");
  const agentplane = program.command("agentplane").description("route repository changes through AgentPlane");
  forAnyone(
    agentplane
      .command("show", { isDefault: true })
      .description("show the settings that hold in this folder, and where each comes from")
      .addOption(project("in this project instead, by folder or name")),
    async () => (await load()).show,
  );
  forOwner(
    agentplane
      .command("set")
      .description("change a setting for the device")
      .argument("<setting>", SETTINGS)
      .argument("<value...>", "one value, or for allowedRoots several")
      .addOption(project("for this project alone, by folder or name")),
    async () => (await load()).set,
  );
  forOwner(
    agentplane
      .command("unset")
      .description("go back to a setting's default")
      .argument("<setting>", SETTINGS)
      .addOption(project("for this project alone, by folder or name")),
    async () => (await load()).unset,
  );
}
