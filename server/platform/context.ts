import type { Logger } from "pino";
import type { Bus } from "./bus";
import type { Config } from "./config";
import type { Agent, Db, TokenScope } from "./database";
import type { Guards } from "./guards";
import type { Secrets } from "./secrets";

export interface Services {
  db: Db;
  bus: Bus;
  config: Config;
  guards: Guards;
  log: Logger;
  secrets: Secrets;
}

export interface Person {
  type: "person";
  userId: string;
  name: string;
  handle: string;
  /** The session or API token that the request came with. */
  credentialId: string;
  /** What confines a request that came with an API token. */
  token?: { name: string; workspaceId: string; scope: TokenScope; expiresAt: Date };
}

export interface DeviceActor {
  type: "device";
  deviceId: string;
  workspaceId: string;
}

/** An agent, for as long as the run that it names is live. */
export interface AgentActor {
  type: "agent";
  agentId: string;
  workspaceId: string;
  runId: string;
  /** The run's thread. */
  threadId: string | null;
  may: Pick<Agent, "mayReadHistory" | "mayPost" | "mayAttach">;
}

export type Actor = Person | DeviceActor | AgentActor;

/** What limits count by. All of a person's tokens and browsers are one. */
export function actorKey(actor: Actor): string {
  return actor.type === "person" ? actor.userId : actor.type === "device" ? actor.deviceId : actor.runId;
}

export interface Context<Who extends Actor = Person> extends Services {
  actor: Who;
}
