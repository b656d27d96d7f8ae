import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { onTestFinished } from "vitest";
import { type DrivenAgent, driveAgent, scratchFolder } from "../fixtures/driven-agent";
import { prepareRealCli, REAL_CLIS, type RealCli, type RealCliType } from "../fixtures/real-clis";
import { type ScriptedModel, startScriptedModel } from "../fixtures/scripted-model";

export interface RealAgent extends DrivenAgent {
  home: string;
  env: Record<string, string>;
  model: ScriptedModel;
  tools: RealCli["tools"];
}

/** A pinned CLI in a home of its own, with a scripted model of its own, for the length of one test. */
export async function realAgent(type: RealCliType, args?: string[], guarded?: boolean): Promise<RealAgent> {
  const home = await scratchFolder();
  const model = await startScriptedModel();
  onTestFinished(() => model.stop());
  const { env } = await prepareRealCli(type, home, model.url);
  return { ...(await driveAgent(type, env, { args, guarded })), home, env, model, tools: REAL_CLIS[type].tools };
}

export async function saveFile(path: string, content: string | object): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, typeof content === "string" ? content : JSON.stringify(content));
}
