import type { DeviceProfile } from "@muster/connector/protocol";
import type { Context, DeviceActor } from "../../platform/context";
import type { Tx } from "../../platform/database";
import { found } from "../../platform/errors";
import { hashSecret } from "../../platform/secrets";
import { auditRevokedOnDevice } from "../audit/approvals";
import { syncAutopilots } from "../autopilots/recording";
import { announceInbox } from "../inbox/dispatch";
import { endRuns } from "../runs/ending";
import { handlesIn } from "../workspaces/colleagues";
import { lockWorkspace } from "../workspaces/lock";

async function syncProjects(tx: Tx, deviceId: string, projects: DeviceProfile["projects"]): Promise<void> {
  await tx.project.updateMany({
    where: { deviceId, removedAt: null, key: { notIn: projects.map(({ key }) => key) } },
    data: { removedAt: new Date() },
  });
  for (const { key, name, remote } of projects) {
    const project = { key, name, remote };
    await tx.project.upsert({
      where: { deviceId_key: { deviceId, key: project.key } },
      create: { ...project, deviceId },
      update: { ...project, removedAt: null },
    });
  }
}

async function syncAgents(tx: Tx, actor: DeviceActor, agents: DeviceProfile["agents"]): Promise<string[]> {
  const { deviceId, workspaceId } = actor;
  await tx.agent.updateMany({ where: { deviceId }, data: { activeName: null } });
  const handles = await handlesIn(tx, workspaceId);
  const takenNames: string[] = [];
  for (const agent of agents) {
    if (handles.includes(agent.name) || (await tx.agent.count({ where: { workspaceId, activeName: agent.name } }))) {
      takenNames.push(agent.name);
      continue;
    }
    await tx.agent.upsert({
      where: { deviceId_localName: { deviceId, localName: agent.localName } },
      create: { ...agent, activeName: agent.name, deviceId, workspaceId },
      update: { ...agent, activeName: agent.name },
    });
  }
  // An agent that is created later under the same name starts out closed, as any new one does.
  const removed = { deviceId, activeName: null };
  await tx.agentShare.deleteMany({ where: { agent: removed } });
  await tx.agentApprover.deleteMany({ where: { agent: removed } });
  await tx.agent.updateMany({ where: removed, data: { sharedWithAll: false, sharedProjectIds: [], rules: {} } });
  return takenNames;
}

/** Null for a profile that must always be stored anew, since an autopilot's status also changes on this side. */
export function digestOf(profile: DeviceProfile): string | null {
  return profile.autopilots?.length ? null : hashSecret(JSON.stringify(profile));
}

/** A person's handle comes before an agent's name, which its device learns when it next announces itself. */
export async function reviewNamesakes(tx: Tx, workspaceId: string, userId: string): Promise<void> {
  const { handle } = await tx.user.findUniqueOrThrow({ where: { id: userId }, select: { handle: true } });
  await tx.device.updateMany({
    where: { agents: { some: { workspaceId, activeName: handle } } },
    data: { profileDigest: null },
  });
}

/** The device has the last word on its agents and projects; the server keeps a copy. */
export async function storeProfile(
  ctx: Context<DeviceActor>,
  profile: DeviceProfile,
): Promise<{ takenNames: string[] }> {
  const { projects, agents, autopilots = [], revokedGrants, ...facts } = profile;
  const { deviceId, workspaceId } = ctx.actor;
  const { takenNames, inboxes } = await ctx.db.$transaction(async (tx) => {
    // Two devices that want the same name at once take turns.
    await lockWorkspace(tx, workspaceId);
    const [row] = await tx.device.updateManyAndReturn({
      where: { id: deviceId, unpairedAt: null },
      data: { ...facts, profileDigest: digestOf(profile) },
    });
    const device = found(row, "device");
    await auditRevokedOnDevice(tx, device, revokedGrants);
    await syncProjects(tx, deviceId, projects);
    const inboxes = (await syncAutopilots(tx, deviceId, autopilots)) ? [{ workspaceId, userId: device.ownerId }] : [];
    const takenNames = await syncAgents(tx, ctx.actor, agents);
    // A name that is taken may be free by the next time.
    if (takenNames.length > 0) await tx.device.updateMany({ where: { id: deviceId }, data: { profileDigest: null } });
    return { inboxes, takenNames };
  });
  announceInbox(ctx, inboxes);
  await endOrphanedRuns(ctx);
  ctx.bus.announce({ workspaceId }, { topic: "devices" });
  return { takenNames };
}

export async function endOrphanedRuns(ctx: Context<DeviceActor>): Promise<void> {
  await endRuns(
    ctx,
    { deviceId: ctx.actor.deviceId, status: "queued", kind: { not: "workflow" }, agent: { activeName: null } },
    {
      status: "failed",
      failure: { reason: "agent_missing", message: "The agent was removed.", remedy: "Ask another agent." },
    },
  );
}
