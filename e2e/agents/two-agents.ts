import { onTestFinished } from "vitest";
import { TestDevice } from "../fixtures/device";
import { prepareRealCli } from "../fixtures/real-clis";
import { type ScriptedModel, startScriptedModel } from "../fixtures/scripted-model";

const TYPES = ["claude", "codex"] as const;

interface TwoAgents {
  device: TestDevice;
  models: Record<(typeof TYPES)[number], ScriptedModel>;
}

/** A device with the real Claude Code and Codex, each on a scripted model of its own, for the length of one test. */
export async function deviceWithTwoAgents(): Promise<TwoAgents> {
  const device = new TestDevice();
  const models = { claude: await startScriptedModel(), codex: await startScriptedModel() };
  onTestFinished(async () => {
    await Promise.all([device.stop(), models.claude.stop(), models.codex.stop()]);
  });
  for (const type of TYPES) {
    const { bin, variables } = await prepareRealCli(type, device.userHome, models[type].url);
    device.env.PATH = `${bin}:${device.env.PATH ?? ""}`;
    await device.cli("env", type, ...Object.entries(variables).flatMap((variable) => ["--set", variable.join("=")]));
  }
  return { device, models };
}
