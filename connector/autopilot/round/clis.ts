import { split } from "shlex";
import which from "which";
import { CATALOG, catalogEntry } from "../../catalog";
import type { CatalogEntry } from "../../catalog/entry";
import { anyCommand } from "../../catalog/own-program";
import type { AgentConfig, Config } from "../../state/config";
import { ConnectorError } from "../../state/errors";
import type { AutopilotConfig, CliTool, Command } from "../config/schema";

/** One of `cli_tools`, with what the device has for it. */
export interface Cli extends CliTool {
  /** Whose keys it gets, and with no `command` whose driver. */
  entry: CatalogEntry;
  agent: AgentConfig | undefined;
}

const PLACEHOLDER = "{prompt}";

/** What opens each CLI's own terminal interface on a prompt. */
const TERMINAL_COMMANDS: Record<string, string[]> = {
  claude: ["claude", PLACEHOLDER],
  codex: ["codex", "--no-alt-screen", PLACEHOLDER],
  gemini: ["gemini", "--prompt-interactive", PLACEHOLDER],
  opencode: ["opencode", "--prompt", PLACEHOLDER],
};

export function terminalCommandOf({ interactive_command, entry }: Cli): Command | undefined {
  return interactive_command ?? TERMINAL_COMMANDS[entry.type];
}

/** The prompt travels as an argument, and is never read as shell. */
export function commandLine(command: Command, prompt: string): string[] {
  if (Array.isArray(command)) return command.map((word) => word.replaceAll(PLACEHOLDER, () => prompt));
  if (!command.includes(PLACEHOLDER)) return ["sh", "-c", command];
  return ["sh", "-c", command.replace(/(["']?)\{prompt\}\1/g, () => '"$1"'), "sh", prompt];
}

/** The enabled CLIs in their order, or else those of `order`, which may switch one on. */
export function toolsInOrder({ cli_tools: tools }: AutopilotConfig, order: string[] | undefined): CliTool[] {
  if (!order) return tools.filter(({ enabled }) => enabled);
  return [...new Set(order)].map((name) => tools.find((tool) => tool.name === name) ?? { name, enabled: true });
}

export function resolveCli(device: Config, tool: CliTool): Cli {
  const type = catalogEntry(tool.name);
  const agent = type && !type.takesCommand ? undefined : device.agents.find(({ name }) => name === tool.name);
  const withoutAgent = type?.bin ? type : tool.command && anyCommand;
  const entry = agent ? catalogEntry(agent.type) : withoutAgent;
  if (entry) return { ...tool, entry, agent };
  const known = CATALOG.flatMap(({ type: name, bin }) => (bin ? name : [])).join(", ");
  throw new ConnectorError("config", `There is no CLI "${tool.name}". Give it a command, or use one of: ${known}`);
}

export function isInstalled({ command, agent, entry }: Cli, path: string): boolean {
  const words = typeof command === "string" ? split(command) : (command ?? agent?.command);
  const program = words?.find((word) => !/^\w+=/.test(word)) ?? entry.bin;
  // Only running it tells what a shell makes of these, or whether the clone has such a file.
  const isUnknowable = !program || /^(cd|exec|if|for|[.({~$].*|[^/]+\/.*)$/.test(program);
  return agent?.enabled !== false && (isUnknowable || which.sync(program, { path, nothrow: true }) !== null);
}

/** Throws when not one of them can work. */
export function usableClis(clis: Cli[], path: string): Cli[] {
  const usable = clis.filter((cli) => isInstalled(cli, path));
  if (usable.length > 0) return usable;
  const names = clis.map(({ name }) => name).join(", ");
  const cause = names ? `None of these CLIs is installed: ${names}.` : "No CLI is enabled in cli_tools.";
  throw new ConnectorError("no_cli", `${cause} To get one: agent-connector install codex`);
}
