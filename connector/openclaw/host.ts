// The part of OpenClaw's plugin API that is used here. OpenClaw is no dependency of the connector.

export interface Config {
  mcp?: { servers?: object };
}

export interface ToolEvent {
  toolName: string;
  toolKind?: string;
  toolCallId?: string;
  params: unknown;
  result?: unknown;
  error?: string;
}

export interface AgentContext {
  workspaceDir?: string;
}

interface GatewayRequest {
  params: unknown;
  respond: (ok: boolean, payload?: unknown, error?: { code: string; message: string }) => void;
}

export type Block = { block: true; blockReason: string } | undefined;

export interface PluginApi {
  config: Config;
  pluginConfig?: unknown;
  logger: { info(message: string): void };
  runtime: { agent: { runEmbeddedAgent(params: object): Promise<unknown> } };
  on(
    hook: string,
    handler: (event: ToolEvent, context: AgentContext) => unknown,
    options?: { timeoutMs: number; priority: number },
  ): void;
  registerTool(factory: (context: AgentContext) => object, options: { name: string }): void;
  registerGatewayMethod(name: string, handler: (request: GatewayRequest) => Promise<void>): void;
  registerService(service: { id: string; start(): void; stop(): void }): void;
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
