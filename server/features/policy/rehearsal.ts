import { emptyRehearsal, type Rehearsal, REHEARSAL_MS, type ServerLevels } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import { ownAgent } from "../agents/service";
import { audit } from "../audit/record";
import { isOnline, presenceFields } from "../devices/presence";
import { runsVisibleTo } from "../runs/access";
import { ADMIN_ROLES, membershipIn } from "../workspaces/access";
import type { AgentRules, WorkspaceRules } from "./schema";
import { storedRules } from "./stored";

/** A device is asked about its latest runs, up to so many. */
const MAX_RUNS = 20_000;

export interface RehearsalReport extends Rehearsal {
  /** The devices that had runs to replay and were offline, or did not answer. Their calls are missing. */
  offline: string[];
}

function add(report: RehearsalReport, part: Rehearsal): void {
  report.runs += part.runs;
  report.changed += part.changed;
  report.changes.push(...part.changes);
  report.complete &&= part.complete;
  for (const action of ["allow", "ask", "deny"] as const) {
    report.now[action] += part.now[action];
    report.draft[action] += part.draft[action];
  }
}

interface Scope {
  workspaceId: string;
  deviceId?: string;
  agentId?: string;
}

/** The decision function and the disk that it looks at are on the devices, so each replays its own journals. */
async function rehearse({ db, bus, actor }: Context, scope: Scope, draft: ServerLevels): Promise<RehearsalReport> {
  const recent = {
    createdAt: { gt: new Date(Date.now() - REHEARSAL_MS) },
    lastSeq: { gt: 0 },
    ...runsVisibleTo(actor),
  };
  const devices = await db.device.findMany({
    where: { id: scope.deviceId, workspaceId: scope.workspaceId, unpairedAt: null },
    select: {
      id: true,
      name: true,
      ...presenceFields,
      workspace: { select: { rules: true } },
      agents: { where: { id: scope.agentId }, select: { localName: true, rules: true } },
    },
    orderBy: { name: "asc" },
  });
  const report: RehearsalReport = { ...emptyRehearsal(), offline: [] };
  await Promise.all(
    devices.map(async (device) => {
      const runs = await db.run.findMany({
        where: { deviceId: device.id, ...recent },
        select: { id: true },
        orderBy: { createdAt: "desc" },
        take: MAX_RUNS,
      });
      if (runs.length === 0) return;
      const order = {
        runIds: runs.map(({ id }) => id),
        workspace: storedRules(device.workspace.rules),
        draft,
        agents: device.agents.map(({ localName, rules }) => ({ localName, rules: storedRules(rules) })),
      };
      const part =
        isOnline(device) &&
        (await bus
          .device(device.id)("rehearse", order)
          .catch(() => undefined));
      if (part) add(report, { ...part, complete: part.complete && runs.length < MAX_RUNS });
      else report.offline.push(device.name);
    }),
  );
  return { ...report, offline: report.offline.sort() };
}

export async function rehearseForWorkspace(
  ctx: Context,
  { workspace, policy }: WorkspaceRules,
): Promise<RehearsalReport> {
  const { workspaceId } = await membershipIn(ctx, workspace, ADMIN_ROLES);
  // It sets other people's machines to work.
  await audit(ctx.db, { workspaceId, actor: ctx.actor, action: "workspace.rules_rehearsed" });
  return rehearse(ctx, { workspaceId }, { workspace: policy });
}

export async function rehearseForAgent(ctx: Context, { agentId, policy }: AgentRules): Promise<RehearsalReport> {
  const { workspaceId, deviceId } = await ownAgent(ctx, agentId);
  return rehearse(ctx, { workspaceId, deviceId, agentId }, { agent: policy });
}
