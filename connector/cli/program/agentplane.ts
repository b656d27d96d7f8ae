import { type Command, Option } from "commander";
import { forAnyone, forOwner } from "./define";

const HELP = `
Settings: agentplaneBin, defaultRoot, allowedRoots, mutationMode, injectPromptGuidance, commandTimeoutMs

Examples:
  agent-connector agentplane set mutationMode enforce --project .
  agent-connector agentplane set allowedRoots ~/code/shop ~/code/site
  agent-connector agentplane unset allowedRoots`;

const project = (description: string): Option => new Option("--project <folder>", description);

export function addAgentPlaneCommands(program: Command): void {
  const load = (): Promise<typeof import("../commands/agentplane")> => import("../commands/agentplane");
  const agentplane = program
    .command("agentplane")
    .description("route repository changes through AgentPlane")
    .addHelpText("after", HELP);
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
      .argument("<setting>")
      .argument("<value...>", "one value, or for allowedRoots several")
      .addOption(project("for this project alone, by folder or name")),
    async () => (await load()).set,
  );
  forOwner(
    agentplane
      .command("unset")
      .description("take a setting of the device back")
      .argument("<setting>")
      .addOption(project("one of this project instead, by folder or name")),
    async () => (await load()).unset,
  );
}
