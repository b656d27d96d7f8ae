// The part of OpenClaw's plugin API that is used here. OpenClaw is no dependency of the connector.

export interface Config {
  mcp?: { servers?: object };
}

export interface ToolEvent {
  toolName: string;
  toolCallId?: string;
  params: unknown;
  result?: unknown;
  error?: string;
}

export type Block = { block: true; blockReason: string } | undefined;

export interface PluginApi {
  config: Config;
  runtime: { agent: { runEmbeddedAgent(params: object): Promise<unknown> } };
  on(hook: string, handler: (event: ToolEvent) => unknown, options?: { timeoutMs: number; priority: number }): void;
  registerCli(registrar: (cli: { program: Command }) => void, options: { descriptors: object[] }): void;
}

export interface Options {
  conversations: string;
  agent?: string;
}

interface Command {
  command(name: string): Command;
  option(flags: string, description: string): Command;
  requiredOption(flags: string, description: string): Command;
  action(run: (options: Options) => Promise<void>): Command;
}
