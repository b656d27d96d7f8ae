import { type Command, Option } from "commander";
import { forAnyone, forOwner } from "./define";

const PRESET_NAMES = "read-only, ask, edits or auto";

export const presetOption = (flag: string, description: string): Option =>
  new Option(`${flag} <preset>`, `${description}: ${PRESET_NAMES}`);

function withRule(command: Command): Command {
  return command
    .argument("<on>", "command, path (reading or changing), write (changing) or tool")
    .argument(
      "<pattern>",
      "in quotes: a program and some of its words, a glob, or read, edit, execute, fetch or other",
    );
}

export function addPolicyCommands(program: Command): void {
  const load = (): Promise<typeof import("../commands/policy")> => import("../commands/policy");
  const policy = program.command("policy").description("choose what agents may do on this device");
  forAnyone(
    policy.command("show", { isDefault: true }).description("show the presets and rules"),
    async () => (await load()).show,
  );
  forOwner(
    policy
      .command("set")
      .description("choose the presets, or with none leave that to each agent's page")
      .addOption(presetOption("--owner", "for your own requests"))
      .addOption(presetOption("--others", "for anyone else's")),
    async () => (await load()).set,
  );
  forOwner(withRule(policy.command("deny").description("add a rule that denies")), async () =>
    (await load()).adding("deny"),
  );
  forOwner(withRule(policy.command("ask").description("add a rule that always asks")), async () =>
    (await load()).adding("ask"),
  );
  forOwner(withRule(policy.command("remove").description("remove a rule")), async () => (await load()).remove);
  forOwner(
    policy
      .command("rehearse")
      .description("show what a change would have decided in the past week, without saving it")
      .argument("[change]", "set, deny, ask or remove")
      .argument("[on]", "command, path, write or tool")
      .argument("[pattern]", "what the rule matches, in quotes")
      .addOption(presetOption("--owner", "for your own requests"))
      .addOption(presetOption("--others", "for anyone else's")),
    async () => (await import("../commands/rehearse")).rehearse,
  );
  forAnyone(
    policy
      .command("explain")
      .description("show what each preset, with this device's rules, makes of a command or a path")
      .argument("[command]", "a command line, in quotes")
      .option("--read <path>", "or reading this file")
      .option("--write <path>", "or changing it")
      .option("--cwd <dir>", "the run's folder (default: here)"),
    async () => (await load()).explain,
  );
}
