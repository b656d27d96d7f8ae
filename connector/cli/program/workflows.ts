import type { Command } from "commander";
import { forAnyone, forOwner, workspace } from "./define";

function withSource(command: Command): Command {
  return command
    .option("--repo <repository>", "a git repository to use this once, in place of the configured one")
    .option("--branch <name>", "its branch (default: its main one)");
}

export function addWorkflowCommands(program: Command): void {
  const scripts = (): Promise<typeof import("../commands/workflows")> => import("../commands/workflows");
  const skills = (): Promise<typeof import("../commands/workflow-skills")> => import("../commands/workflow-skills");
  const workflows = program.command("workflows").description("run, register and install scripts that call on agents");
  const command = (name: string, description: string): Command => workflows.command(name).description(description);

  forOwner(
    command("setup", "prepare this device and its agents for workflows")
      .option("--dry-run", "say what would change, and change nothing")
      .option("--config <file>", "OpenClaw's openclaw.json, if it is not in the usual place"),
    async () => (await import("../commands/workflow-setup")).setup,
  );
  forAnyone(command("examples [name]", "list the examples, or print one"), async () => (await scripts()).showExamples);
  forAnyone(
    command("run <file> [arguments...]", "run a script or an example, from where it last stopped")
      .usage("[options] <file> [-- arguments for the script]")
      .option("--fresh", "start over")
      .option("--input <json>", "what the script reads as w.input")
      .addOption(workspace())
      .option("--local", "keep it off the server"),
    async () => (await scripts()).run,
  );
  forOwner(
    command("approve [id]", "list the approvals that wait on this device, or answer one")
      .option("--deny", "deny it")
      .option("--note <text>", "say why"),
    async () => (await import("../commands/workflow-approve")).approve,
  );
  forOwner(
    command("add <file>", "register a script, so that you can start it from a workspace")
      .option("--name <name>", "what to call it there (default: the file's name)")
      .option("--cwd <dir>", "where it runs (default: here)"),
    async () => (await scripts()).add,
  );
  forOwner(command("remove <name>", "unregister a script"), async () => (await scripts()).remove);
  forAnyone(
    withSource(command("list", "show what can be installed, and what is registered")),
    async () => (await skills()).list,
  );
  forAnyone(
    withSource(command("search <words...>", "the same, by words in the name or description")),
    async () => (await skills()).list,
  );
  forOwner(
    withSource(command("install <name>", "copy a skill into your agents' skill folders")).option(
      "--force",
      "replace one of the same name",
    ),
    async () => (await skills()).install,
  );
  forOwner(
    command("source [repository]", "show or set the git repository that install also takes from")
      .option("--branch <name>", "its branch (default: its main one)")
      .option("--unset", "use the bundled skills alone"),
    async () => (await skills()).source,
  );
}
