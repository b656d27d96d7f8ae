import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Plane } from "../agentplane/plane";
import type { CatalogEntry } from "../catalog/entry";
import { killTree } from "../drivers/process-tree";
import type { AgentSession } from "../drivers/session";
import { CLI_PATH, type Home, RUN_VARIABLE } from "../state/home";

const IDLE_MS = 10 * 60_000;
const MAX_IDLE = 8;

export interface AgentSetup {
  name: string;
  entry: CatalogEntry;
  command: string[] | undefined;
  args: string[];
  instructions: string | undefined;
  env: Record<string, string>;
  cwd: string;
  /** As in `LaunchSettings`. */
  guarded: boolean;
  /** Absent where it has no tools. */
  plane?: Plane;
}

export interface WantedConversation {
  key: string;
  /** Absent for a new conversation. */
  resumeId: string | undefined;
  filesFolder: string;
}

export interface Lease {
  session: AgentSession;
  agent: AgentSetup;
  /** Names the session to the daemon when its tools or commands call. It works only during a turn. */
  token: string;
  /** The agent remembers the conversation that was asked for. */
  remembers: boolean;
  close(): Promise<void>;
}

function fingerprint({ entry, command, env, cwd, guarded }: AgentSetup): string {
  return JSON.stringify([entry.type, command, env, cwd, guarded]);
}

/** Starts agents, keeps them warm between the turns of a conversation, and sees that none outlives the daemon. */
export class SessionPool {
  private readonly idle = new Map<string, { lease: Lease; timer: NodeJS.Timeout }>();
  private readonly tags: string;

  constructor(private readonly home: Home) {
    this.tags = home.folder("processes");
  }

  async killLeftovers(): Promise<void> {
    await Promise.all(readdirSync(this.tags).map((tag) => this.kill(tag)));
  }

  /** The agent that is still there from the conversation's last turn, if it will do for this one. */
  async reuse(agent: AgentSetup, { key, resumeId }: WantedConversation): Promise<Lease | undefined> {
    const warm = this.take(key);
    const isSame = warm?.session.id === resumeId;
    if (warm?.session.alive && isSame && fingerprint(warm.agent) === fingerprint(agent))
      return { ...warm, remembers: true };
    await warm?.close();
    return undefined;
  }

  async start(agent: AgentSetup, conversation: WantedConversation | undefined, signal: AbortSignal): Promise<Lease> {
    const tag = randomUUID();
    const token = randomUUID();
    const { entry, command, args, env, cwd, guarded } = agent;
    const wayBack = { AGENT_CONNECTOR_HOME: this.home.root, [RUN_VARIABLE]: token };
    const workspaceTools = (conversation ?? agent.plane) && {
      command: process.execPath,
      args: [CLI_PATH, "mcp", ...(conversation ? [] : ["--no-thread"])],
      env: wayBack,
    };
    const hasProcess = Boolean(entry.bin ?? entry.takesCommand);
    if (hasProcess) writeFileSync(join(this.tags, tag), "");
    try {
      const filesFolder = conversation?.filesFolder;
      if (filesFolder) mkdirSync(filesFolder, { recursive: true, mode: 0o700 });
      const bare = await entry.program({
        env,
        command,
        args,
        cwd,
        guarded,
        filesFolder,
        stateDir: this.home.folder("agents", entry.type),
      });
      const program = { ...bare, env: { ...bare.env, ...wayBack } };
      const session = await entry.driver(
        { program, cwd, resumeId: conversation?.resumeId, workspaceTools, tag },
        signal,
      );
      const close = (): Promise<void> => session.close().then(() => (hasProcess ? this.forget(tag) : undefined));
      return { session, agent, token, remembers: session.resumed, close };
    } catch (error) {
      await this.kill(tag);
      throw error;
    }
  }

  keepWarm(key: string, lease: Lease): void {
    void this.take(key)?.close();
    this.idle.set(key, { lease, timer: setTimeout(() => void this.take(key)?.close(), IDLE_MS).unref() });
    const [oldest] = this.idle.keys();
    if (oldest && this.idle.size > MAX_IDLE) void this.take(oldest)?.close();
  }

  async closeIdle(matches: (agent: AgentSetup, key: string) => boolean): Promise<void> {
    const keys = [...this.idle].flatMap(([key, { lease }]) => (matches(lease.agent, key) ? key : []));
    await Promise.all(keys.flatMap((key) => this.take(key)?.close() ?? []));
  }

  private take(key: string): Lease | undefined {
    const entry = this.idle.get(key);
    clearTimeout(entry?.timer);
    this.idle.delete(key);
    return entry?.lease;
  }

  private async kill(tag: string): Promise<void> {
    await killTree(tag);
    this.forget(tag);
  }

  private forget(tag: string): void {
    rmSync(join(this.tags, tag), { force: true });
  }
}
