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
  forAnyone(
    command("examples", "list the examples, or print one").argument("[name]", "the example to print"),
    async () => (await scripts()).showExamples,
  );
  forAnyone(
    command("run", "run a script or an example, from where it last stopped")
      .argument("<file>", "a script, or the name of an example")
      .argument("[args...]", "passed on to the script")
      .usage("[options] <file> [-- args]")
      .option("--fresh", "start over")
      .option("--input <json>", "what the script reads as w.input: JSON, or @FILE")
      .addOption(workspace())
      .option("--local", "keep it off the server"),
    async () => (await scripts()).run,
  );
  forOwner(
    command("approve", "list the approvals that wait on this device, or answer one")
      .argument("[id]", "the approval's id, or its start")
      .option("--deny", "deny it")
      .option("--note <text>", "say why"),
    async () => (await import("../commands/workflow-approve")).approve,
  );
  forOwner(
    command("add", "register a script, to start or schedule it in a workspace")
      .argument("<file>", "a script, or the name of an example")
      .option("--name <name>", "what to call it there (default: the file's name)")
      .option("--cwd <dir>", "where it runs (default: here)"),
    async () => (await scripts()).add,
  );
  forOwner(
    command("remove", "unregister a script").argument("<name>", "as it was registered"),
    async () => (await scripts()).remove,
  );
  forAnyone(
    withSource(command("list", "show the skills on offer and the registered scripts")),
    async () => (await skills()).list,
  );
  forAnyone(
    withSource(
      command("search", "find skills and registered scripts").argument(
        "<words...>",
        "all must be in the name or description",
      ),
    ),
    async () => (await skills()).list,
  );
  forOwner(
    withSource(
      command("install", "copy a skill into your agents' skill folders").argument("<name>", "as list shows it"),
    ).option("--force", "replace one of the same name"),
    async () => (await skills()).install,
  );
  forOwner(
    command("source", "show or set a git repository with more skills")
      .argument("[repository]", "an address, a folder or OWNER/NAME on GitHub")
      .option("--branch <name>", "its branch (default: its main one)")
      .option("--unset", "use the bundled skills alone"),
    async () => (await skills()).source,
  );
}
