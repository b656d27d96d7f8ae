// OpenClaw supplies these modules to its plugins at run time.

declare module "openclaw/plugin-sdk/agent-sessions" {
  export class SessionManager {
    static inMemory(cwd: string): SessionManager;
    static fromEntries(entries: unknown[], cwd: string): SessionManager;
    getPersistedEntries(): unknown[];
  }
}

declare module "openclaw/plugin-sdk/agent-runtime" {
  export function resolveDefaultAgentId(config: object): string;
  export function resolveAgentWorkspaceDir(config: object, agentId: string): string;
  export function resolveDefaultModelForAgent(params: { cfg: object; agentId: string }): {
    provider: string;
    model: string;
  };
}

declare module "openclaw/plugin-sdk/hook-runtime" {
  export function initializeGlobalHookRunner(registry: { hooks: []; typedHooks: []; plugins: [] }): void;
}
