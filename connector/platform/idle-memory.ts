import { Session } from "node:inspector";
import { performance } from "node:perf_hooks";
import { getHeapStatistics, setFlagsFromString } from "node:v8";

const LOOK_MS = 10_000;
/** The share of its time that sweeps and a few heartbeats take of a process. */
const IDLE = 0.01;
const WORTH_GROWTH = 1.25;

const heapBytes = (): number => getHeapStatistics().total_physical_size;

/** V8 shrinks its heap only around a collection, which an idle process may not need for hours. */
export function shrinkWhenIdle(): void {
  let [before, shrunkTo] = [performance.eventLoopUtilization(), 0];
  setInterval(() => {
    const { utilization } = performance.eventLoopUtilization(before);
    before = performance.eventLoopUtilization();
    if (utilization > IDLE || heapBytes() < shrunkTo * WORTH_GROWTH) return;
    // A session within the process, which opens no port.
    const session = new Session();
    session.connect();
    session.post("HeapProfiler.collectGarbage", () => {
      shrunkTo = heapBytes();
      setImmediate(() => session.disconnect());
    });
  }, LOOK_MS).unref();
}

/** For the server and the daemon, before they open a database or fetch anything. */
export function keepMemoryLow(): void {
  // Their WebAssembly is Prisma's query compiler, whose plans are cached, and the HTTP parser of `fetch`. Optimising
  // it costs memory for good: 50 MB for the first.
  setFlagsFromString("--liftoff-only");
  // On a machine with memory to spare, V8 would let the heap grow to four times what is in use.
  setFlagsFromString("--heap-growing-percent=50");
  shrinkWhenIdle();
}
