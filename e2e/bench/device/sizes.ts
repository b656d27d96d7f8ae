import { TestDevice } from "../../fixtures/device";
import type { Row } from "../statistics";

/** Seconds by what was done, in which `#` stands for the size. */
export type Trial = (device: TestDevice, size: number) => Promise<Record<string, number>>;

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export function requireEqual(what: string, found: unknown, wanted: unknown): void {
  if (found !== wanted) throw new Error(`${what}: ${String(found)}, where it should be ${String(wanted)}.`);
}

/** At a tenth of the size and at the whole, each on a new device. */
export async function atTwoSizes(trial: Trial, largest: number): Promise<Row[]> {
  const rows: Row[] = [];
  for (const size of [largest / 10, largest]) {
    const device = new TestDevice();
    for (const [name, muster] of Object.entries(await trial(device, size).finally(() => device.stop()))) {
      rows.push({ name: name.replace("#", size.toLocaleString("en")), unit: "s", muster });
    }
  }
  return rows;
}
