import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { TestDevice } from "../fixtures/device";
import { JsonServer } from "../fixtures/json-server";
import { latencyRows, percentile, type Row } from "./statistics";

const WARM_UP = 300;
const CALLS = 1000;
const BATCHES = 5;
const MB = 2 ** 20;

const Figures = z.array(z.number());

/** Shared by the scripts below. `thought` fails loudly, since a call that fails would be a fast one. */
const PRELUDE = `
  const schema = z.object({ label: z.string().optional() });
  const checked = (result) => { if (!result.ok) throw new Error(result.error); return result; };
  const thought = async (input) => checked(await think({ prompt: "Label it", input, schema }));
  const timed = async (work) => { const start = performance.now(); await work(); return performance.now() - start; };
  const many = (call, length = ${CALLS}) => Promise.all(Array.from({ length }, (_, index) => call(index)));`;

/** Has the daemon, on a signal, collect its garbage and write down what it still holds. Returns that file. */
async function startWeighedDaemon(device: TestDevice): Promise<string> {
  const [scale, weight] = [join(device.root, "scale.cjs"), join(device.root, "weight")];
  const note = `require("node:fs").appendFileSync(${JSON.stringify(weight)}, JSON.stringify(process.memoryUsage()) + "\\n")`;
  writeFileSync(scale, `process.on("SIGUSR2", () => { gc(); setTimeout(() => { gc(); ${note}; }, 100); });`);
  writeFileSync(weight, "");
  await device.attempt(["up"], { env: { NODE_OPTIONS: `--expose-gc --require ${JSON.stringify(scale)}` } });
  return weight;
}

/** The same question to the same instant model, by turns with `fetch` and with `think()`. */
async function overhead(device: TestDevice, model: JsonServer): Promise<Row[]> {
  const times = await device.script(`${PRELUDE}
    const bare = async (input) => {
      const body = JSON.stringify({ model: "instant", messages: [{ role: "user", content: "Label it " + input }] });
      const response = await fetch("${model.url}/v1/chat/completions", { method: "POST", body });
      schema.parse(JSON.parse((await response.json()).choices[0].message.content));
    };
    const times = [[], []];
    for (let call = 0; call < ${WARM_UP + CALLS}; call++) {
      times[0].push(await timed(() => bare(call)));
      times[1].push(await timed(() => thought(call)));
    }
    return times.map((all) => all.slice(${WARM_UP}));`);
  const [bare = [], thought = []] = z.array(Figures).parse(times);
  return [
    ...latencyRows("Bare model call", bare),
    ...latencyRows("think()", thought),
    { name: "What think() adds, p50", muster: percentile(thought, 0.5) - percentile(bare, 0.5), unit: "ms" },
  ];
}

/** One script makes batch after batch. Memory that is flat is the same after the last as after the first. */
async function memory(device: TestDevice, weight: string): Promise<Row[]> {
  const script = `${PRELUDE}
    const { readFileSync } = await import("node:fs");
    const weighed = (batch) => readFileSync(${JSON.stringify(weight)}, "utf8").split("\\n")[batch];
    const batches = [];
    for (let batch = 0; batch < ${BATCHES}; batch++) {
      const took = await timed(() => many(thought));
      process.kill(${await device.daemonPid()}, "SIGUSR2");
      while (!weighed(batch)) await new Promise((resolve) => setTimeout(resolve, 50));
      const daemon = JSON.parse(weighed(batch));
      gc();
      batches.push([took, process.memoryUsage().heapUsed, daemon.heapUsed, daemon.rss]);
    }
    return batches;`;
  const batches = z.array(Figures).parse(await device.script(script, { env: { NODE_OPTIONS: "--expose-gc" } }));
  const afterEnds = (name: string, column: number): Row[] =>
    [1, BATCHES].map((batch) => ({
      name: `${name} after ${(batch * CALLS).toLocaleString("en")} calls`,
      muster: (batches[batch - 1]?.[column] ?? NaN) / MB,
      unit: "MB",
    }));
  const took = percentile(
    batches.map(([time = NaN]) => time),
    0.5,
  );
  return [
    { name: "1,000 think() at once", muster: took / 1000, unit: "s" },
    ...afterEnds("Script's heap", 1),
    ...afterEnds("Daemon's heap", 2),
    ...afterEnds("Daemon's resident memory", 3),
  ];
}

/** The agent is `cat`, so the time is Muster's. */
async function fanOut(device: TestDevice, count: number): Promise<Row[]> {
  const [queued = NaN, ended = NaN] = Figures.parse(
    await device.script(`${PRELUDE}
      let started;
      const queued = await timed(async () => (started = await many(async (index) => checked(await invoke("Item " + index)), ${count})));
      return [queued, queued + (await timed(() => many(async (index) => checked(await wait(started[index].runId)), ${count})))];`),
  );
  return [
    { name: `${count.toLocaleString("en")} invoke() at once, until all are queued`, muster: queued / 1000, unit: "s" },
    { name: `${count.toLocaleString("en")} invoke() at once, until all have ended`, muster: ended / 1000, unit: "s" },
  ];
}

/** What a script's calls cost on a device with no server. */
export async function calls(): Promise<Row[]> {
  const device = new TestDevice();
  const model = await JsonServer.start();
  try {
    await device.cli("env", "model", "--set", `LLM_BASE_URL=${model.url}`, "--set", "LLM_MODEL=instant");
    const weight = await startWeighedDaemon(device);
    const thoughts = [...(await overhead(device, model)), ...(await memory(device, weight))];
    await device.cli("create", "echo", "--type", "command", "--command", "cat");
    return [...thoughts, ...(await fanOut(device, CALLS / 10)), ...(await fanOut(device, CALLS))];
  } finally {
    await Promise.all([device.stop(), model.stop()]);
  }
}
