import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { catalogEntry } from "../catalog";
import { openclaw } from "../catalog/openclaw";
import { openclawFiles } from "../catalog/openclaw-config";
import { ensureDaemon, reloadDaemon } from "../daemon/launch";
import { daemonStatus } from "../daemon/local/client";
import { locateClient } from "../install/clients";
import { invoker, thinkers } from "../jobs/choose-worker";
import type { Worker } from "../jobs/submit";
import { packageFile, upFrom } from "../platform/paths";
import { isWithin } from "../policy/paths";
import { agentEnvironment } from "../runner/environment";
import { agentNamed } from "../state/agents";
import { type Config, configFile } from "../state/config";
import { ConnectorError } from "../state/errors";
import { realFolder } from "../state/folders";
import type { Home } from "../state/home";
import { setUpOpenClaw } from "./openclaw-setup";
import { type Finding, seeTo, type SetupItem } from "./setup-item";
import { linking, skillFolders } from "./skill-folders";

const LINKED_SKILLS = ["workflows", "dispatch"];

export interface SetupOptions {
  dryRun?: boolean;
  /** OpenClaw's file. */
  config?: string;
}

async function daemon(home: Home): Promise<Finding> {
  return { message: "It is running.", mend: (await daemonStatus(home)) ? undefined : () => ensureDaemon(home) };
}

/** Its name, if its program is there. */
function usable(home: Home, config: Config, worker: Worker): string {
  const { name, type } =
    "agent" in worker ? agentNamed(config, worker.agent) : { name: worker.client, type: worker.client };
  const entry = catalogEntry(type);
  if (!entry?.bin || locateClient(home, config, entry)) return name;
  throw new ConnectorError("agent_missing", `${entry.title} is not installed. Run: agent-connector install ${type}`);
}

/** So that `think()` finds OpenClaw's file too. */
function remembering(home: Home, file: string): Finding {
  const mend = async (): Promise<void> => {
    await configFile(home).update(({ env }) => (env.openclaw = { ...env.openclaw, OPENCLAW_CONFIG_PATH: file }));
    await reloadDaemon(home);
  };
  return { message: `The connector reads ${file}.`, mend };
}

function hasPackage(folder: string): boolean {
  return upFrom(folder).some((above) => existsSync(join(above, "package.json")));
}

/** Node looks in the `node_modules` of every folder above a script, so one in the home folder serves all below it. */
function importRoots(): string[] {
  const user = realFolder(homedir());
  const here = realFolder(".");
  return isWithin(user, here) || isWithin(here, user) || hasPackage(here) ? [user] : [user, here];
}

/** Prepares the device for workflows. What is already right is left alone, so it is safe to repeat. */
export async function setUp(home: Home, { dryRun = false, config: given }: SetupOptions): Promise<SetupItem[]> {
  const config = configFile(home).read();
  const items: SetupItem[] = [];
  const see = async (item: string, look: () => Finding | Promise<Finding>): Promise<void> => {
    items.push(await seeTo(item, dryRun, look));
  };

  await see("Daemon", () => daemon(home));
  for (const root of importRoots()) {
    await see("Import", () => linking(join(root, "node_modules", "@muster", "connector"), packageFile("")));
  }
  for (const { path, agents } of skillFolders(home, config)) {
    for (const name of LINKED_SKILLS) {
      await see(`Skill for ${agents}`, () => linking(join(path, name), packageFile(`skills/${name}`)));
    }
  }

  const env = agentEnvironment(home, config, openclaw, {});
  const usual = resolve(openclawFiles(env).own);
  const file = resolve(given ?? usual);
  if (given !== undefined || existsSync(file)) items.push(...(await setUpOpenClaw(file, dryRun)));
  if (file !== usual && existsSync(file)) await see("OpenClaw file", () => remembering(home, file));

  await see("Default agent", () => ({ message: `invoke() uses ${usable(home, config, invoker(home, config))}.` }));
  // Last, as OpenClaw's may have just become available.
  await see("Model", async () => {
    const [thinker] = await thinkers(home, configFile(home).read());
    return { message: `think() uses ${usable(home, config, thinker)}.` };
  });
  return items;
}
