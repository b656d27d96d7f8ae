import type { Command } from "commander";
import { forAnyone, forOwner, workspace, yes } from "./define";

export function addDaemonCommands(program: Command): void {
  program.commandsGroup("Daemon:");
  forOwner(
    program.command("up").description("start the daemon").option("--foreground", "stay in this terminal"),
    async () => (await import("../commands/daemon")).up,
  );
  forOwner(
    program.command("down").description("stop the daemon and its agents"),
    async () => (await import("../commands/daemon")).down,
  );
  forAnyone(
    program.command("status").description("show the daemon, workspaces, agents and work in hand"),
    async () => (await import("../commands/status")).status,
  );
  forAnyone(
    program
      .command("logs")
      .description("show the daemon's log")
      .argument("[agent]", "only this agent's lines")
      .option("-f, --follow", "keep printing new lines")
      .option("-n, --lines <count>", "how many of the latest lines", "100"),
    async () => (await import("../commands/logs")).logs,
  );
  forAnyone(
    program.command("mcp", { hidden: true }).option("--no-thread", "leave out the tools that need a thread"),
    async () => (await import("../commands/mcp")).serveWorkspaceTools,
  );

  forAnyone(
    program.command("doctor").description("find what is wrong, and how to fix it"),
    async () => (await import("../commands/doctor")).doctor,
  );
  const service = program.command("service").description("have the system start the daemon");
  forOwner(
    service.command("install").description("have the system start the daemon at login and after a crash"),
    async () => (await import("../commands/service")).install,
  );
  forOwner(
    service.command("uninstall").description("stop the daemon, and have the system start it no more"),
    async () => (await import("../commands/service")).uninstall,
  );
  forOwner(
    program
      .command("update")
      .description("install the connector that the paired server offers")
      .addOption(workspace())
      .addOption(yes()),
    async () => (await import("../commands/update")).update,
  );
}
