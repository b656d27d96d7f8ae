import { Command, Option } from "commander";
import manifest from "../package.json";
import type { Handler } from "./invocation";

/** Gives a command its handler, which is loaded only when it runs, so that `--help` and `--version` are instant. */
function run<Options>(command: Command, load: () => Promise<Handler<Options>>): void {
  command
    .option("--json", "print the result as JSON")
    .option("--debug", "show local paths in JSON, and the details of errors")
    .action(async () => {
      const [{ invoke }, handler] = await Promise.all([import("./invocation"), load()]);
      await invoke(handler, command.args, command.opts<Options & object>());
    });
}

const yes = (): Option => new Option("-y, --yes", "agree without being asked");
const workspace = (): Option => new Option("-w, --workspace <slug>", "which workspace, if the device has several");
const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const program = new Command("agent-connector")
  .description("Runs coding agents on this machine for your Muster workspaces.")
  .version(manifest.version)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));

program.commandsGroup("Workspaces:");
const device = program.command("device").alias("node").description("pair this device with a workspace, or unpair it");
run(
  device
    .command("connect")
    .description("pair with the code from Devices → Connect a device")
    .argument("<code...>", "the pairing code, as in XXXX-XXXX")
    .addOption(new Option("--server <url>", "the server's address").env("MUSTER_URL").default("http://localhost:3000"))
    .option("--name <name>", "what to call this device (default: its host name)")
    .option("--allow-http", "accept plain HTTP to another machine")
    .option("--no-project", "do not offer the current repository as a project")
    .addOption(yes()),
  async () => (await import("./commands/pair")).pairDevice,
);
run(
  device.command("status").description("show the pairings and whether they are connected"),
  async () => (await import("./commands/status")).deviceStatus,
);
run(
  device.command("disconnect").description("unpair from a workspace").addOption(workspace()).addOption(yes()),
  async () => (await import("./commands/unpair")).unpairDevice,
);

const projects = program.command("projects").description("choose the folders that threads may work in");
run(
  projects.command("add").description("register a folder").argument("[dir]", "the folder (default: the current one)"),
  async () => (await import("./commands/projects")).add,
);
run(
  projects.command("list").description("show the registered folders"),
  async () => (await import("./commands/projects")).list,
);
run(
  projects
    .command("remove")
    .description("unregister a folder; its files stay")
    .argument("[dir]", "the folder or the project's name (default: the current folder)"),
  async () => (await import("./commands/projects")).remove,
);

program.commandsGroup("Agents:");
run(
  program
    .command("create")
    .description("add an agent to this device")
    .argument("<name>", "what to call it")
    .requiredOption("--type <type>", "claude, gemini or acp")
    .option("--cwd <dir>", "its own folder (default: a new empty one)")
    .option("--command <line>", "the program to run, for type acp"),
  async () => (await import("./commands/agents")).create,
);
run(
  program
    .command("connect")
    .description("let a workspace mention an agent")
    .argument("<name>", "the agent")
    .addOption(workspace())
    .option("--as <name>", "its name there"),
  async () => (await import("./commands/agents")).connect,
);
run(
  program
    .command("env")
    .description("show or change the variables that agents of a type get")
    .argument("<type>", "the agent type")
    .option("--set <NAME=value>", "set a variable (repeatable)", collect)
    .option("--unset <NAME>", "remove a variable (repeatable)", collect),
  async () => (await import("./commands/env")).env,
);

program.commandsGroup("Daemon:");
run(
  program.command("up").description("start the daemon").option("--foreground", "stay in this terminal"),
  async () => (await import("./commands/daemon")).up,
);
run(
  program.command("down").description("stop the daemon and its agents"),
  async () => (await import("./commands/daemon")).down,
);
run(
  program.command("status").description("show the daemon, workspaces and agents"),
  async () => (await import("./commands/status")).status,
);
run(
  program
    .command("logs")
    .description("show the daemon's log")
    .argument("[agent]", "only this agent's lines")
    .option("-f, --follow", "keep printing new lines")
    .option("-n, --lines <count>", "how many of the latest lines", "100"),
  async () => (await import("./commands/logs")).logs,
);
run(program.command("mcp", { hidden: true }), async () => (await import("./commands/mcp")).serveWorkspaceTools);

await program.parseAsync();
