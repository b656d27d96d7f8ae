import { randomUUID } from "node:crypto";
import type { DeviceProfile } from "@muster/connector/protocol";
import { API_TOKEN_PREFIX, DEVICE_CREDENTIAL_PREFIX } from "../../../server/auth/actors";
import { digestOf } from "../../../server/features/devices/profile";
import type { Db } from "../../../server/platform/database";
import { hashSecret, newSecret } from "../../../server/platform/secrets";

const DEVICES_EACH = 2;

export interface Machine {
  credential: string;
  profile: DeviceProfile;
}

export interface Member {
  token: string;
  machines: Machine[];
}

export interface Team {
  workspace: string;
  members: Member[];
}

function profileOf(name: string): DeviceProfile {
  const types = ["claude", "codex"];
  return {
    system: "Linux x64",
    version: "0.1.0",
    capacity: 4,
    clients: types.map((type) => ({ type, title: type, version: "1.0.0" })),
    projects: ["app", "docs"].map((project) => ({ key: randomUUID(), name: project, remote: null })),
    agents: types.map((type) => ({ localName: type, name: `${type}-${name}`, type, enabled: true })),
  };
}

/** The rows of a workspace whose people have signed up and paired their devices on some earlier day. */
export async function seedTeam(db: Db, workspace: string, size: number): Promise<Team> {
  const { id: workspaceId } = await db.workspace.create({ data: { slug: workspace, name: workspace } });
  const people = Array.from({ length: size }, (_, index) => {
    const [userId, name] = [randomUUID(), `${workspace}-${index}`];
    const machines = Array.from({ length: DEVICES_EACH }, (_, number) => ({
      deviceId: randomUUID(),
      ownerId: userId,
      credential: newSecret(DEVICE_CREDENTIAL_PREFIX),
      profile: profileOf(`${name}-${number}`),
    }));
    return { userId, name, machines, token: newSecret(API_TOKEN_PREFIX) };
  });
  const machines = people.flatMap((person) => person.machines);
  const expiresAt = new Date(Date.now() + 3_600_000);

  await db.user.createMany({
    data: people.map(({ userId: id, name }) => ({ id, name, handle: name, email: `${name}@example.com` })),
  });
  await db.membership.createMany({ data: people.map(({ userId }) => ({ workspaceId, userId, role: "member" })) });
  await db.apiToken.createMany({
    data: people.map(({ userId, name, token }) => ({
      workspaceId,
      userId,
      name,
      expiresAt,
      secretHash: hashSecret(token),
      scope: "write",
    })),
  });
  await db.device.createMany({
    data: machines.map(({ deviceId: id, ownerId, credential, profile }) => {
      const { system, version, capacity, clients } = profile;
      const hashes = { secretHash: hashSecret(credential), profileDigest: digestOf(profile) };
      return { id, workspaceId, ownerId, name: "laptop", system, version, capacity, clients, ...hashes };
    }),
  });
  await db.project.createMany({
    data: machines.flatMap(({ deviceId, profile }) => profile.projects.map((project) => ({ ...project, deviceId }))),
  });
  await db.agent.createMany({
    data: machines.flatMap(({ deviceId, profile }) =>
      profile.agents.map((agent) => ({ ...agent, activeName: agent.name, deviceId, workspaceId })),
    ),
  });
  return { workspace, members: people };
}
