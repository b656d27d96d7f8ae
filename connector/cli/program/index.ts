import type { Command } from "commander";
import manifest from "../../package.json";
import { addAgentPlaneCommands } from "./agentplane";
import { addAgentCommands } from "./agents";
import { addAutopilotCommands } from "./autopilot";
import { ConnectorCommand, showHelpOn } from "./command";
import { addDaemonCommands } from "./daemon";
import { addGrantCommands } from "./grants";
import { HELP, note } from "./help";
import { addJobCommands } from "./jobs";
import { addPolicyCommands } from "./policy";
import { addWorkflowCommands } from "./workflows";
import { addWorkspaceCommands } from "./workspaces";

const NOTES = [
  note(
    "Exit codes",
    "0 done   1 failed   2 wrong usage   3 a broken settings file",
    "124 timed out   127 the agent is not installed   130 cancelled",
  ),
  note("Learn more", "Every command takes --help and --json. agn is short for agent-connector."),
];

export function createProgram(): Command {
  const program = new ConnectorCommand("agent-connector")
    .description("run coding agents on this machine, from a terminal or for a Muster workspace")
    .version(manifest.version, "-V, --version", "show the version")
    .helpOption("-h, --help", "show this help")
    .configureHelp(HELP)
    .addHelpText("after", NOTES.join("\n"));

  addJobCommands(program);
  addWorkflowCommands(program);
  addAutopilotCommands(program);
  addAgentCommands(program);
  program.commandsGroup("Permissions:");
  addPolicyCommands(program);
  addGrantCommands(program);
  addAgentPlaneCommands(program);
  addWorkspaceCommands(program);
  addDaemonCommands(program);
  program
    .command("help")
    .helpGroup("Help:")
    .description("show a command's help")
    .argument("[command...]", "as in jobs list")
    .action((words: string[]) => showHelpOn(program, words));
  return program;
}
