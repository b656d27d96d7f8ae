import { FoundClient } from "@muster/connector/protocol";
import * as z from "zod";
import type { Context } from "../../platform/context";
import { type Page, wholeList } from "../../platform/page";
import { ADMIN_ROLES, membershipIn } from "../workspaces/access";
import { isOnline } from "./presence";

export interface ProjectView {
  id: string;
  name: string;
  remote: string | null;
}

export interface DeviceView {
  id: string;
  name: string;
  owner: { id: string; name: string };
  online: boolean;
  lastSeenAt: Date;
  system: string;
  version: string;
  clients: FoundClient[];
  projects: ProjectView[];
  load: { running: number; capacity: number };
  canControl: boolean;
  canUnpair: boolean;
}

const projectFields = { id: true, name: true, remote: true } as const;

export async function listDevices(ctx: Context, workspace: string): Promise<Page<DeviceView>> {
  const { workspaceId, role } = await membershipIn(ctx, workspace);
  const devices = await ctx.db.device.findMany({
    where: { workspaceId, unpairedAt: null },
    include: {
      owner: { select: { id: true, name: true } },
      projects: { where: { removedAt: null }, select: projectFields, orderBy: { name: "asc" } },
      runs: { where: { status: "running" }, select: { id: true } },
    },
    orderBy: { createdAt: "asc" },
  });
  return wholeList(
    devices.map((device) => {
      const { id, name, owner, lastSeenAt, system, version, projects } = device;
      const canControl = owner.id === ctx.actor.userId;
      return {
        id,
        name,
        owner,
        lastSeenAt,
        system,
        version,
        projects,
        canControl,
        online: isOnline(device),
        clients: z.array(FoundClient).parse(device.clients),
        load: { running: device.runs.length, capacity: device.capacity },
        canUnpair: canControl || ADMIN_ROLES.includes(role),
      };
    }),
  );
}

export async function listProjects(
  ctx: Context,
  workspace: string,
): Promise<Page<ProjectView & { device: { id: string; name: string } }>> {
  const { workspaceId } = await membershipIn(ctx, workspace);
  return wholeList(
    await ctx.db.project.findMany({
      where: { removedAt: null, device: { workspaceId } },
      select: { ...projectFields, device: { select: { id: true, name: true } } },
      orderBy: { name: "asc" },
    }),
  );
}
