import { ANSWER_TIMEOUT_MS } from "@muster/connector/protocol";
import type { Person } from "../../platform/context";
import type { AskKind, Prisma } from "../../platform/database";
import { runsVisibleTo } from "../runs/access";
import { workspacesOf, WRITER_ROLES } from "../workspaces/access";

/**
 * Approvals are for the agent's owner, whose machine it is, and for the approvers whom the owner has named, who need
 * not see the run. Questions are for whoever asked, while they may see the run.
 */
export function asksFor(person: Person, kind: AskKind): Prisma.AskWhereInput {
  const { userId } = person;
  const addressee =
    kind === "approval"
      ? { OR: [{ device: { ownerId: userId } }, { agent: { approvers: { some: { userId } } } }] }
      : { requesterId: userId, AND: runsVisibleTo(person) };
  return { kind, run: { ...addressee, workspace: workspacesOf(person, WRITER_ROLES) } };
}

export const UNANSWERED = { answer: null, settledAt: null } satisfies Prisma.AskWhereInput;

/** What was asked before this has expired. */
export function expiryLine(): Date {
  return new Date(Date.now() - ANSWER_TIMEOUT_MS);
}

export function openAsks(): Prisma.AskWhereInput {
  return { ...UNANSWERED, createdAt: { gt: expiryLine() } };
}
