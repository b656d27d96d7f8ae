import type { Context } from "../../platform/context";
import type { Agent, Device } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { freeName } from "../../platform/free-name";
import { type Page, wholeList } from "../../platform/page";
import { devicesOwnedBy } from "../devices/access";
import { auditedOnDevice, onDevice } from "../devices/calling";
import { isOnline } from "../devices/presence";
import { stopRuns } from "../runs/stopping";
import { membershipIn, WRITER_ROLES } from "../workspaces/access";
import { handlesIn } from "../workspaces/colleagues";
import { agentsOwnedBy, mayUse } from "./access";
import { agentsIn, isReady } from "./directory";
import type { NewAgent } from "./schema";

export interface AgentView {
  id: string;
  name: string;
  type: string;
  /** Started, on a device that is connected. */
  online: boolean;
  enabled: boolean;
  owner: { id: string; name: string };
  device: { id: string; name: string; online: boolean };
  /** Besides its owner: everyone, or so many people. */
  sharedWith: "everyone" | number;
  canUse: boolean;
  canControl: boolean;
}

export async function listAgents(ctx: Context, workspace: string): Promise<Page<AgentView>> {
  const { workspaceId, role } = await membershipIn(ctx, workspace);
  const mayWrite = WRITER_ROLES.includes(role);
  const agents = await agentsIn(ctx.db, workspaceId);
  return wholeList(
    agents.map((agent) => ({
      id: agent.id,
      name: agent.name,
      type: agent.type,
      enabled: agent.enabled,
      sharedWith: agent.sharedWithAll ? "everyone" : agent.shares.length,
      online: isReady(agent),
      owner: agent.device.owner,
      device: { id: agent.device.id, name: agent.device.name, online: isOnline(agent.device) },
      canUse: mayWrite && mayUse(agent, ctx.actor.userId),
      canControl: mayWrite && agent.device.ownerId === ctx.actor.userId,
    })),
  );
}

export async function addAgent(ctx: Context, input: NewAgent): Promise<{ id: string; name: string }> {
  const { db, actor } = ctx;
  const { deviceId, type, projectId } = input;
  const device = found(await db.device.findFirst({ where: { id: deviceId, ...devicesOwnedBy(actor) } }), "device");
  const project = projectId
    ? found(
        await db.project.findFirst({ where: { id: projectId, deviceId, removedAt: null } }),
        "project on that device",
      )
    : undefined;
  const taken = new Set(await handlesIn(db, device.workspaceId));
  for (const agent of await agentsIn(db, device.workspaceId)) taken.add(agent.name);
  const name = input.name && input.name !== type ? input.name : freeName(`${type}-${actor.handle}`, taken);
  if (taken.has(name))
    throw new AppError("CONFLICT", `There is already an agent or a person named ${name}. Choose another name.`);
  await onDevice(ctx, device, (call) => call("addAgent", { name, type, projectKey: project?.key }));
  const agent = await db.agent.findFirst({ where: { deviceId, activeName: name }, select: { id: true, name: true } });
  return found(agent, "agent");
}

export async function ownAgent({ db, actor }: Context, agentId: string): Promise<Agent & { device: Device }> {
  const agent = await db.agent.findFirst({
    where: { id: agentId, ...agentsOwnedBy(actor) },
    include: { device: true },
  });
  return found(agent, "agent");
}

export async function setAgentEnabled(ctx: Context, agentId: string, enabled: boolean): Promise<void> {
  const { device, localName } = await ownAgent(ctx, agentId);
  await onDevice(ctx, device, (call) => call("setAgentEnabled", { localName, enabled }));
}

export async function removeAgent(ctx: Context, agentId: string): Promise<void> {
  const { device, localName, workspaceId, name } = await ownAgent(ctx, agentId);
  await auditedOnDevice(ctx, device, { workspaceId, action: "agent.removed", target: name }, (call) =>
    call("removeAgent", { localName }),
  );
  await stopRuns(ctx, { agentId });
}
