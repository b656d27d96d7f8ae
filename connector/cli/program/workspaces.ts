import { type Command, Option } from "commander";
import { collect, forAnyone, forOwner, workspace, yes } from "./define";

export function addWorkspaceCommands(program: Command): void {
  program.commandsGroup("Workspaces:");
  const device = program.command("device").alias("node").description("pair this device with a workspace, or unpair it");
  forOwner(
    device
      .command("connect")
      .description("pair with the code from Devices → Connect a device")
      .argument("<code...>", "the pairing code, as in XXXX-XXXX")
      .addOption(
        new Option("--server <url>", "the server's address").env("MUSTER_URL").default("http://localhost:3000"),
      )
      .option("--name <name>", "what to call this device (default: its host name)")
      .option("--allow-http", "accept plain HTTP to another machine")
      .option("--no-project", "do not offer the current repository as a project")
      .addOption(yes()),
    async () => (await import("../commands/pair")).pairDevice,
  );
  forAnyone(
    device.command("status").description("show the pairings and whether they are connected"),
    async () => (await import("../commands/status")).deviceStatus,
  );
  forOwner(
    device.command("disconnect").description("unpair from a workspace").addOption(workspace()).addOption(yes()),
    async () => (await import("../commands/unpair")).unpairDevice,
  );

  const projects = program.command("projects").description("choose the folders that threads may work in");
  forOwner(
    projects
      .command("add")
      .description("register a folder, or change its settings")
      .argument("[dir]", "the folder (default: the current one)")
      .option("--setup <command>", 'what makes a new worktree ready, as in "npm ci" ("" removes it)')
      .option("--check <command>", 'what says whether the files are good, as in "npm test" ("" removes it)')
      .option("--copy <file>", 'an ignored file that new worktrees get, as in .env (repeatable; "" for none)', collect),
    async () => (await import("../commands/projects")).add,
  );
  forOwner(
    projects.command("clean").description("remove the threads' worktrees that hold no unsaved or unmerged work"),
    async () => (await import("../commands/projects")).clean,
  );
  forAnyone(
    projects.command("list").description("show the registered folders"),
    async () => (await import("../commands/projects")).list,
  );
  forOwner(
    projects
      .command("remove")
      .description("unregister a folder; its files stay")
      .argument("[dir]", "the folder or the project's name (default: the current folder)"),
    async () => (await import("../commands/projects")).remove,
  );

  forOwner(
    program
      .command("resume")
      .description("continue an agent's conversation from a thread in this terminal")
      .argument("<name>", "the agent")
      .argument("<thread>", "the thread's id, which ends its address"),
    async () => (await import("../commands/resume")).resume,
  );
  forOwner(
    program
      .command("connect")
      .description("let a workspace mention an agent")
      .argument("<name>", "the agent")
      .addOption(workspace())
      .option("--as <name>", "its name there"),
    async () => (await import("../commands/connect")).connect,
  );
}
