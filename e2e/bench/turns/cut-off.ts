// Runs inside the network namespace, with its own server and model, and prints its rows as JSON.
import { randomUUID } from "node:crypto";
import { delimiter } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { claude } from "../../../connector/catalog/claude";
import { gemini } from "../../../connector/catalog/gemini";
import type { Account } from "../../fixtures/api";
import { TestDevice } from "../../fixtures/device";
import { prepareRealCli } from "../../fixtures/real-clis";
import { type ScriptedModel, startScriptedModel } from "../../fixtures/scripted-model";
import { mentioned, type TimedAgent } from "../first-token";
import { repositoryOf } from "../repository";
import { median, percentile, type Row } from "../statistics";
import { withServer } from "../with-server";
import { driveDirectly, PROTOCOLS } from "./direct";

const WARM_UP = 20;
const TURNS = 60;
const PAUSE_MS = 50;
const FILES = 100;
const TARGET_MS = 25;
const ENTRIES = { claude, gemini };

/** Each side's times. A pause lets what the last turn left to do, in the CLI or in Muster, finish first. */
async function byTurns(sides: TimedAgent[]): Promise<number[][]> {
  const times = sides.map((): number[] => []);
  for (let turn = 0; turn < WARM_UP + TURNS; turn++) {
    for (const [index, side] of sides.entries()) {
      times[index]?.push(await side.turn(`What is ${turn} and ${turn}?`));
      await sleep(PAUSE_MS);
    }
  }
  return times.map((all) => all.slice(WARM_UP));
}

async function measure(type: keyof typeof ENTRIES, owner: Account, model: ScriptedModel): Promise<Row[]> {
  const entry = ENTRIES[type];
  const device = new TestDevice();
  const sides: TimedAgent[] = [];
  try {
    const cwd = await repositoryOf(device, FILES);
    const { env } = await prepareRealCli(type, device.folder("direct"), model.url);
    const program = await entry.program({ env, cwd, stateDir: device.folder("state") });
    sides.push(await driveDirectly(PROTOCOLS[type], { program, cwd, tag: randomUUID() }));

    const { bin, variables } = await prepareRealCli(type, device.userHome, model.url);
    device.env.PATH = [bin, device.bin].join(delimiter);
    await device.pair(owner, type);
    await device.cli("env", type, ...Object.entries(variables).flatMap((variable) => ["--set", variable.join("=")]));
    await device.cli("create", type, "--type", type, "--cwd", cwd);
    await device.cli("connect", type);
    sides.push(await mentioned(owner, type));

    const [direct = [], through = []] = await byTurns(sides);
    const added = through.map((time, turn) => time - (direct[turn] ?? NaN));
    const row = (name: string, times: number[]): Row => ({
      name: `${entry.title}, ${name}`,
      unit: "ms",
      muster: median(times),
      spread: [percentile(times, 0.25), percentile(times, 0.75)],
    });
    return [
      row("first token, driven directly", direct),
      row("mention to first token", through),
      { ...row("what Muster adds", added), target: `≤ ${TARGET_MS} ms`, met: median(added) <= TARGET_MS },
    ];
  } finally {
    await Promise.all([device.stop(), ...sides.map((side) => side.close())]);
  }
}

const model = await startScriptedModel();
model.answer(() => ({ say: "Here is a short answer." }));
const rows = await withServer(process.argv[2] ?? "", async (_server, owner) => [
  ...(await measure("claude", owner, model)),
  ...(await measure("gemini", owner, model)),
]).finally(() => model.stop());
console.log(JSON.stringify(rows));
