import {
  type ClaimedRun,
  type Failure,
  HISTORY_PAGE,
  slashCommandIn,
  type ThreadContext,
} from "@muster/connector/protocol";
import type { Context, DeviceActor } from "../../platform/context";
import type { Prisma, Tx } from "../../platform/database";
import { mayUse, sharingFields } from "../agents/access";
import { overDailyCap } from "../agents/daily-cap";
import { fileFields, sharedFile } from "../files/view";
import { storedRules } from "../policy/stored";
import { audienceFields, audienceOf } from "../threads/audience";
import { automationOf, grantFields, underGrant } from "../triggers/grants";
import { WRITER_ROLES } from "../workspaces/access";
import { announcedFields, announceToViewers } from "./announce";
import { askersOf, isAskedOnlyBy } from "./askers";
import { endRuns } from "./ending";

const claimFields = {
  ...announcedFields,
  prompt: true,
  passedOnBy: true,
  project: { select: { id: true, name: true } },
  firing: { select: grantFields },
  agent: {
    select: {
      id: true,
      name: true,
      mayReadHistory: true,
      mayMention: true,
      dailyRunCap: true,
      dailyTokenCap: true,
      rules: true,
      sharedProjectIds: true,
      ...sharingFields,
    },
  },
  requester: { select: { name: true, handle: true, memberships: { select: { workspaceId: true, role: true } } } },
  trigger: { select: { seq: true, agent: { select: { name: true } }, attachments: { select: fileFields } } },
  thread: {
    select: {
      ...audienceFields,
      directKey: true,
      agents: { select: { agentId: true, mode: true, clearedAtSeq: true } },
    },
  },
  workspace: {
    select: {
      rules: true,
      agents: {
        where: { activeName: { not: null }, enabled: true },
        select: { id: true, name: true, device: { select: { ownerId: true } }, ...sharingFields },
      },
    },
  },
} satisfies Prisma.RunSelect;

type Claim = Prisma.RunGetPayload<{ select: typeof claimFields }>;

function notAllowed(claim: Claim): Failure | undefined {
  const { kind, agent, device, requester, requesterId, workspaceId, thread } = claim;
  const isWriter = requester.memberships.some((m) => m.workspaceId === workspaceId && WRITER_ROLES.includes(m.role));
  const isInThread = (thread && audienceOf(thread).userIds?.includes(requesterId)) ?? true;
  // A check tells the agent nothing of the thread, and the owner sees the changes anyway.
  const isOwnersCheck = kind === "check" && requesterId === device.ownerId;
  const isAllowed = isWriter && (isInThread || isOwnersCheck) && mayUse({ ...agent, device }, requesterId);
  if (isAllowed && claim.passedOnBy.every((id) => mayUse({ ...agent, device }, id))) return undefined;
  const refused = isAllowed ? "Someone whose agent passed this on" : requester.name;
  return { reason: "policy", message: `${refused} may no longer use this agent.`, remedy: "Ask its owner." };
}

function notInProject({ agent, project }: Claim): Failure | undefined {
  if (!project || agent.sharedProjectIds.includes(project.id)) return undefined;
  const message = `@${agent.name} is not shared for the project ${project.name}.`;
  return { reason: "policy", message, remedy: "Its owner can add that under Agents → Share." };
}

async function lastOtherSeq(db: Tx, { threadId, trigger, agent }: Claim): Promise<number | undefined> {
  if (!threadId || !trigger || !agent.mayReadHistory) return undefined;
  const floor = Math.max(0, trigger.seq - HISTORY_PAGE);
  const message = await db.message.findFirst({
    where: { threadId, seq: { gt: floor, lt: trigger.seq }, OR: [{ agentId: null }, { agentId: { not: agent.id } }] },
    select: { seq: true },
    orderBy: { seq: "desc" },
  });
  return message?.seq ?? floor;
}

function threadContext(claim: Claim, lastOtherSeq: number | undefined): ThreadContext | null {
  const { thread, trigger, agent, workspace, device, requesterId, prompt } = claim;
  if (!thread || !trigger) return null;
  const seatOf = (agentId: string): (typeof thread.agents)[number] | undefined =>
    thread.agents.find((seat) => seat.agentId === agentId);
  const users = [...askersOf(claim), device.ownerId];
  const colleagues = workspace.agents.filter(
    (other) => other.id !== agent.id && users.every((id) => mayUse(other, id)) && seatOf(other.id)?.mode !== "off",
  );
  // A command can change the agent's settings or run a script unasked, so it must come from the owner in person.
  const isOwnersOwn = requesterId === device.ownerId && !trigger.agent;
  return {
    triggerSeq: trigger.seq,
    lastOtherSeq,
    clearedAtSeq: seatOf(agent.id)?.clearedAtSeq ?? 0,
    history: !agent.mayReadHistory ? "none" : thread.directKey?.includes(agent.id) ? "own" : "shared",
    via: trigger.agent && { kind: "agent", name: trigger.agent.name, handle: trigger.agent.name },
    colleagues: agent.mayMention ? colleagues.map(({ name }) => name) : [],
    files: trigger.attachments.map(sharedFile),
    slashCommand: isOwnersOwn ? slashCommandIn(prompt) : null,
  };
}

export async function claimRun(ctx: Context<DeviceActor>, runId: string): Promise<ClaimedRun | null> {
  const { db, bus, actor } = ctx;
  // No stored event means that the device has not begun, so a claim whose reply was lost can be repeated.
  const unstarted = { id: runId, deviceId: actor.deviceId, lastSeq: 0, workspace: { pausedAt: null } };
  const run = await db.run.findUnique({ where: unstarted, select: claimFields });
  if (!run) return null;
  const { agent, device, requester, passedOnBy } = run;
  const byOwner = isAskedOnlyBy(run, device.ownerId);

  const start = async (tx: Tx): Promise<boolean> =>
    (await tx.run.updateMany({ where: unstarted, data: { status: "running", startedAt: new Date() } })).count > 0;
  const isCapped = run.requesterId !== device.ownerId && (agent.dailyRunCap ?? agent.dailyTokenCap) !== null;
  const [verdict, heardSeq] = await Promise.all([
    notAllowed(run) ??
      (byOwner ? undefined : notInProject(run)) ??
      (isCapped
        ? db.$transaction(async (tx) => (await overDailyCap(tx, agent, device.ownerId, runId)) ?? start(tx))
        : start(db)),
    lastOtherSeq(db, run),
  ]);
  if (typeof verdict === "object") await endRuns(ctx, unstarted, { status: "failed", failure: verdict });
  if (verdict !== true) return null;

  announceToViewers(bus, run);
  return {
    prompt: run.prompt,
    byOwner,
    passedOnBy,
    requester: { kind: "person", name: requester.name, handle: requester.handle },
    thread: threadContext(run, heardSeq),
    levels: underGrant({ agent: storedRules(agent.rules), workspace: storedRules(run.workspace.rules) }, run.firing),
    automation: automationOf(run.firing),
  };
}
