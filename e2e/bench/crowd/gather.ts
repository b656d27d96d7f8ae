import { type Account, apiClient, newThread, until } from "../../fixtures/api";
import { LightDevice } from "./device";
import type { Team } from "./people";
import { LightViewer } from "./viewer";

const RUNS_EACH = 4;
const VIEWERS_EACH = 10;

export interface Gathering {
  devices: LightDevice[];
  runs: { device: LightDevice; account: Account; threadId: string; runId: string }[];
  viewers: LightViewer[];
}

/** Connects a team's devices, has its first people each mention an agent of their own, and its first few watch. */
export async function gather(url: string, { workspace, members }: Team): Promise<Gathering> {
  const people = members.map(({ token, machines }) => ({
    account: { url, token, workspace, api: apiClient(url, token) },
    devices: machines.map((machine) => new LightDevice(url, machine)),
    agent: machines[0]?.profile.agents[0]?.name ?? "",
  }));
  const devices = people.flatMap((person) => person.devices);
  await until(() => devices.every(({ backAt }) => backAt > 0));

  const runs = await Promise.all(
    people.slice(0, RUNS_EACH).map(async ({ account, agent, devices }) => {
      const thread = await newThread(account);
      const runId = await thread.post(`@${agent} go`);
      const device = await until(() => devices.find((device) => device.runId === runId));
      return { device, account, runId, threadId: thread.id };
    }),
  );
  const viewers = runs.flatMap(({ device, threadId, runId }, number) =>
    people
      .filter((_, index) => index < VIEWERS_EACH && index % RUNS_EACH === number)
      .map(({ account }) => new LightViewer(account, { threadId, runId, sentAt: device.sentAt })),
  );
  await until(() => viewers.every(({ backAt }) => backAt > 0));
  return { devices, runs, viewers };
}
