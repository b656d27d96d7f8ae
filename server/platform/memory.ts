import { Session } from "node:inspector";
import { performance } from "node:perf_hooks";
import { getHeapStatistics, setFlagsFromString } from "node:v8";

const LOOK_MS = 10_000;
/** The share of its time that the sweeps and a few heartbeats take of a server. */
const IDLE = 0.01;
const WORTH_BYTES = 16_000_000;

const heapBytes = (): number => getHeapStatistics().total_physical_size;

/** V8 shrinks its heap only around a collection, which an idle process may not need for hours. */
export function shrinkWhenIdle(): void {
  let [before, shrunkTo] = [performance.eventLoopUtilization(), 0];
  setInterval(() => {
    const { utilization } = performance.eventLoopUtilization(before);
    before = performance.eventLoopUtilization();
    if (utilization > IDLE || heapBytes() < shrunkTo + WORTH_BYTES) return;
    // A session within the process, which opens no port.
    const session = new Session();
    session.connect();
    session.post("HeapProfiler.collectGarbage", () => {
      shrunkTo = heapBytes();
      setImmediate(() => session.disconnect());
    });
  }, LOOK_MS).unref();
}

/** Call this before the database is opened. */
export function keepMemoryLow(): void {
  // The only WebAssembly here is Prisma's query compiler, whose plans are cached. Optimising it costs 50 MB for good.
  setFlagsFromString("--liftoff-only");
  // On a machine with memory to spare, V8 would let the heap grow to four times what is in use.
  setFlagsFromString("--heap-growing-percent=50");
  shrinkWhenIdle();
}
