import type { AgentActor, Person } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { workspacesOf } from "../workspaces/access";

export function threadsVisibleTo(actor: Person | AgentActor): Prisma.ThreadWhereInput {
  return actor.type === "agent" ? { workspaceId: actor.workspaceId } : { workspace: workspacesOf(actor) };
}
