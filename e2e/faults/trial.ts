import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Dice } from "./dice";
import { assertAlive, type Fault, faultsOf } from "./faults";
import { within } from "./patience";
import { Receipts } from "./receipts";
import { leftovers, unsettled, verify } from "./verify";
import { Workload } from "./workload";
import { type DatabaseKind, World } from "./world";

const FLOW_MS = 2000;
/** Only ends a trial that hangs. It is above the sum of the product's timeouts. */
const SETTLE_MS = 180_000;

export interface Trial {
  seed: number;
  faults: number;
  database: DatabaseKind;
  /** How long a half-open connection stays silent, in seconds. */
  silence: number;
  /** The server's entry point. */
  program: string;
  log: (line: string) => void;
}

/** Returns how many faults came while events were flowing. */
async function inflict(world: World, kinds: Fault[], { seed, faults, log }: Trial): Promise<number> {
  const dice = new Dice(`${seed} faults`);
  const underWay = new Map<object, Promise<void>>();
  const heard = (): number => world.tabs.reduce((sum, tab) => sum + tab.heard, 0);
  let [struck, inFlow] = [0, 0];
  for (const kind of dice.deal(kinds, faults)) {
    const { victim, strike } = kind.plan(dice);
    await Promise.all([underWay.get(victim), sleep(dice.between(0, 400))]);
    const before = heard();
    if (await within(struck === 0 ? SETTLE_MS : FLOW_MS, () => heard() > before)) inFlow++;
    if (world.over.signal.aborted) break;
    log(`${++struck}: ${kind.name}`);
    underWay.set(
      victim,
      strike().catch((error: unknown) => world.over.abort(error)),
    );
  }
  await Promise.all(underWay.values());
  return inFlow;
}

async function exercise(world: World, trial: Trial): Promise<string> {
  const { signal } = world.over;
  const owner = await world.start(trial.database, trial.program);
  const receipts = new Receipts(world);
  const workload = new Workload(world, owner);
  const busy = new Set<string>();
  for (const machine of world.machines) {
    for (const agent of machine.agents) {
      busy.add(agent);
      workload.keepBusy(machine, agent, await workload.openThread(), new Dice(`${trial.seed} ${agent}`)).then(
        () => busy.delete(agent),
        (error: unknown) => world.over.abort(error),
      );
    }
  }
  const inFlow = await inflict(world, faultsOf(world, receipts, trial.silence * 1000), trial);

  // From here on nothing helps: no restart, no reconnection, no reload.
  workload.isStopping = true;
  const open = (): string[] => [...[...busy].map((name) => `a run of ${name} is live`), ...unsettled(world, workload)];
  await within(SETTLE_MS, () => signal.aborted || open().length === 0);
  signal.throwIfAborted();
  await Promise.all(world.servers.map(assertAlive));
  assert.deepEqual(open(), [], `It did not settle: ${open().join("; ")}.`);
  await receipts.check();
  assert(receipts.count > 0, "No acknowledgement was seen.");
  const tally = await verify(world, { ...owner, api: world.direct }, workload);
  const counts = [...tally].map(([name, count]) => `${count} ${name}`).join(", ");
  return `${inFlow} in mid-stream; ${workload.errands.length} runs, ${receipts.count} acknowledgements, ${counts}`;
}

/** Returns a summary, or throws at the first broken promise. */
export async function runTrial(trial: Trial): Promise<string> {
  const world = new World();
  // Nothing may stay frozen after Ctrl-C.
  process.once("SIGINT", () => world.over.abort(new Error("Interrupted.")));
  const summary = await exercise(world, trial)
    .catch((error: unknown) => {
      for (const { output } of world.servers) trial.log(`A server's last words:\n${output.slice(-4000)}`);
      throw error;
    })
    .finally(() => {
      world.over.abort();
      return world.stop();
    });
  await within(10_000, async () => (await leftovers(world)).length === 0);
  assert.deepEqual(await leftovers(world), [], "Processes were left.");
  return summary;
}
