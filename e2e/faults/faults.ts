import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { listProcesses } from "../../connector/drivers/process-table";
import { isRunning } from "../fixtures/device";
import type { TestServer } from "../fixtures/server";
import type { Dice } from "./dice";
import { within } from "./patience";
import type { Receipts } from "./receipts";
import type { World } from "./world";

export interface Fault {
  name: string;
  /** Makes its choices at once, so that they depend on the seed alone. Faults overlap unless they share a victim. */
  plan(dice: Dice): { victim: object; strike: () => Promise<void> };
}

function fault<Victim extends object>(
  name: string,
  victims: (Victim | undefined)[],
  strike: (victim: Victim, ms: number) => Promise<void> | void,
): Fault[] {
  const present = victims.filter((victim) => victim !== undefined);
  const plan: Fault["plan"] = (dice) => {
    const [victim, ms] = [dice.pick(present), dice.between(50, 1500)];
    return { victim, strike: async () => strike(victim, ms) };
  };
  return present.length > 0 ? [{ name, plan }] : [];
}

async function childrenOf(pid: number | undefined): Promise<number[]> {
  return (await listProcesses("")).filter(({ parent }) => parent === pid).map((row) => row.pid);
}

function signalAll(pids: (number | undefined)[], signal: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      if (pid) process.kill(pid, signal);
    } catch {
      // A Postgres backend ends with its connection.
    }
  }
}

async function freeze(send: (signal: NodeJS.Signals) => void, ms: number, then: NodeJS.Signals): Promise<void> {
  send("SIGSTOP");
  await sleep(ms);
  send(then);
}

/** The first is stopped before its children are listed, so that it starts no more. */
async function freezeFamily(pid: number | undefined, ms: number, then: NodeJS.Signals): Promise<void> {
  signalAll([pid], "SIGSTOP");
  const family = [...(await childrenOf(pid)), pid];
  await freeze((signal) => signalAll(family, signal), ms, then);
}

export async function assertAlive(server: TestServer): Promise<void> {
  assert(await isRunning(server.pid ?? 0), `A server ended by itself:\n${server.output.slice(-2000)}`);
}

/** Every fault that this world can have. A database hangs before it dies, so that writes are under way. */
export function faultsOf(world: World, receipts: Receipts, silenceMs: number): Fault[] {
  const { servers, machines, postgres, redis } = world;
  const embedded = postgres ? [] : servers;
  const freezeEmbedded = async (server: TestServer, ms: number, then: NodeJS.Signals): Promise<void> => {
    const children = await childrenOf(server.pid);
    assert(children.length > 0, `The embedded database ended by itself:\n${server.output.slice(-2000)}`);
    await freeze((signal) => signalAll(children, signal), ms, then);
  };
  const recover = async (restart: Promise<unknown>): Promise<void> => {
    await Promise.all([receipts.check().catch((error: unknown) => world.over.abort(error)), restart]);
  };

  return [
    fault("kill server", servers, async (server) => {
      await assertAlive(server);
      await server.stop("SIGKILL");
      await recover(world.relaunch(server));
    }),
    fault("freeze server", servers, ({ pid }, ms) => freeze((signal) => signalAll([pid], signal), ms, "SIGCONT")),
    fault("kill database", embedded, async (server, ms) => {
      await freezeEmbedded(server, ms, "SIGKILL");
      const ended = await within(60_000, async () => !(await isRunning(server.pid ?? 0)));
      assert(ended, "The server went on without its embedded database.");
      await recover(world.relaunch(server));
    }),
    fault("freeze database", embedded, (server, ms) => freezeEmbedded(server, ms, "SIGCONT")),
    fault("kill database", [postgres], async (victim, ms) => {
      await freezeFamily(victim.pid, ms, "SIGKILL");
      await recover(victim.restart());
    }),
    fault("freeze database", [postgres], ({ pid }, ms) => freezeFamily(pid, ms, "SIGCONT")),
    fault("kill Redis", [redis], async (victim, ms) => {
      await victim.kill();
      await sleep(ms);
      await victim.launch();
    }),
    fault("freeze Redis", [redis], (victim, ms) => freeze((signal) => victim.signal(signal), ms, "SIGCONT")),
    fault("kill daemon", machines, async (machine) => {
      assert(machine.isUp, "A daemon ended by itself.");
      await machine.stop("SIGKILL");
      await machine.launch();
    }),
    fault("freeze daemon", machines, (machine, ms) => freeze((signal) => machine.signal(signal), ms, "SIGCONT")),
    ...Object.entries(world.links).flatMap(([kind, links]) => [
      fault(`cut ${kind} link`, links, (link) => link.cut()),
      fault(`delay ${kind} link`, links, async (link, ms) => {
        link.delayMs = ms / 4;
        await sleep(ms);
        link.delayMs = 0;
      }),
      fault(`half-open ${kind} link`, links, (link, ms) => {
        link.halfOpen((["client", "server"] as const)[ms % 3] ?? "nobody", silenceMs);
      }),
    ]),
  ].flat();
}
