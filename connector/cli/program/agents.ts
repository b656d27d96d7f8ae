import type { Command } from "commander";
import { collect, fallback, forAnyone, forOwner, programLine, yes } from "./define";

function withSettings(command: Command): Command {
  return command
    .option("--cwd <dir>", "where it works (default: a new empty folder)")
    .addOption(programLine())
    .option("--model <name>", "the model that it uses")
    .option("--instructions <text>", "what it is told before every request")
    .addOption(fallback());
}

export function addAgentCommands(program: Command): void {
  const clients = (): Promise<typeof import("../commands/clients")> => import("../commands/clients");
  program.commandsGroup("Agent programs:");
  forAnyone(
    program
      .command("search")
      .description("show the types of agent that can be installed or created")
      .argument("[word]", "only those that mention it"),
    async () => (await clients()).search,
  );
  forAnyone(
    program.command("list").description("show the installed agent programs and their versions"),
    async () => (await clients()).list,
  );
  forOwner(
    program
      .command("install")
      .description("install an agent program")
      .argument("<type>", "as in codex, or codex@VERSION")
      .addOption(yes()),
    async () => (await clients()).install,
  );
  forOwner(
    program
      .command("uninstall")
      .description("remove an agent program that the connector installed")
      .argument("<type>", "as in codex")
      .addOption(yes()),
    async () => (await clients()).uninstall,
  );

  const agents = (): Promise<typeof import("../commands/agents")> => import("../commands/agents");
  const named = (name: string, description: string): Command =>
    program.command(name).description(description).argument("<name>", "the agent's name");
  program.commandsGroup("Agents:");
  forOwner(
    withSettings(
      named("create", "add an agent to this device").requiredOption(
        "--type <type>",
        "as in codex; search shows them all",
      ),
    ),
    async () => (await agents()).create,
  );
  forOwner(withSettings(named("edit", "change an agent's settings")), async () => (await agents()).edit);
  forOwner(
    program
      .command("default")
      .description("show or set the agent that scripts get when they name none")
      .argument("[name]", "an agent, or a type such as codex")
      .option("--unset", "go back to the first agent that is configured or installed"),
    async () => (await agents()).chooseDefault,
  );
  forOwner(named("start", "let a stopped agent work again"), async () => (await agents()).start);
  forOwner(named("stop", "end an agent's runs, and hold new ones"), async () => (await agents()).stop);
  forOwner(named("remove", "remove an agent; its folder stays").addOption(yes()), async () => (await agents()).remove);
  forOwner(
    program
      .command("env")
      .description("show or change the variables and keys that agents get")
      .argument("[type]", "a type, for all its agents; or an agent's name")
      .option("--agent <name>", "one agent, even if it is named like a type")
      .option("--set <NAME[=value]>", "set a variable; with no value, ask for it unseen (repeatable)", collect)
      .option("--unset <NAME>", "remove a variable (repeatable)", collect)
      .option(
        "--pass <NAME>",
        "forward a variable from your environment instead of saving its value (repeatable)",
        collect,
      ),
    async () => (await import("../commands/env")).env,
  );
}
