import { Command } from "commander";
import manifest from "../package.json";
import { addAgentPlaneCommands } from "./program/agentplane";
import { addAgentCommands } from "./program/agents";
import { addAutopilotCommands } from "./program/autopilot";
import { addDaemonCommands } from "./program/daemon";
import { addGrantCommands } from "./program/grants";
import { addJobCommands } from "./program/jobs";
import { addPolicyCommands } from "./program/policy";
import { addWorkflowCommands } from "./program/workflows";
import { addWorkspaceCommands } from "./program/workspaces";

const EXIT_CODES = `
Exit codes:
  0 done   1 failed   2 wrong usage   3 a broken settings file
  124 timed out   127 the agent is not installed   130 cancelled`;

const program = new Command("agent-connector")
  .description("Runs coding agents on this machine: from a terminal, or for your Muster workspaces.")
  .version(manifest.version)
  .configureHelp({
    subcommandTerm: (command) => command.aliases().reduce((term, alias) => `${term}|${alias}`, command.name()),
  })
  .addHelpText("after", EXIT_CODES)
  .exitOverride(({ exitCode, message }) => {
    if (exitCode !== 0 && process.argv.includes("--json"))
      console.log(JSON.stringify({ error: { code: "usage", message } }, null, 2));
    process.exit(exitCode === 0 ? 0 : 2);
  });

addJobCommands(program);
addWorkflowCommands(program);
addAutopilotCommands(program);
addAgentCommands(program);
addPolicyCommands(program);
addGrantCommands(program);
addAgentPlaneCommands(program);
addWorkspaceCommands(program);
addDaemonCommands(program);
program.helpCommand(true);

await program.parseAsync();
