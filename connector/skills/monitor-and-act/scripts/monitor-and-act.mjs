// Takes a reading, asks a model whether it needs attention, and calls on an agent only if it does.
// Each run adds a row to state/history.csv. It is made to run on a schedule.
//
//   agent-connector workflows run monitor-and-act --input '{"path": "/var"}'
import { existsSync } from "node:fs";
import { appendFile, readFile, statfs, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { workflow } from "@muster/connector";

// Times, numbers and booleans only, so no field needs quoting.
const HEADER = "time,usedPercent,freeGb,acted";
const RECENT_ROWS = 24;

const Decision = {
  type: "object",
  properties: { act: { type: "boolean" }, reason: { type: "string" } },
  required: ["act", "reason"],
};

async function readDisk(path) {
  const { blocks, bavail, bsize } = await statfs(path);
  return {
    time: new Date().toISOString(),
    usedPercent: Math.round(100 * (1 - bavail / blocks)),
    freeGb: Math.round((bavail * bsize) / 1e8) / 10,
  };
}

const result = await workflow("monitor-and-act", async (w) => {
  const path = w.input?.path ?? ".";
  const history = join(w.stateDir, "history.csv");
  if (!existsSync(history)) await writeFile(history, `${HEADER}\n`);

  // As a step, the reading stays the same if this run is interrupted and resumed.
  const { reading, recent } = await w.step(
    "Read the disk",
    async () => {
      const rows = (await readFile(history, "utf8")).trim().split(/\r?\n/).slice(1);
      return { reading: await readDisk(path), recent: [HEADER, ...rows.slice(-RECENT_ROWS)].join("\n") };
    },
    { input: path },
  );

  const { output: decision } = await w.think({
    prompt: "Does this disk need attention? Only if it is over 90% full or filling fast, and nobody has just acted.",
    input: { reading, recent },
    schema: Decision,
  });

  let report = `Nothing to do: ${decision.reason}`;
  if (decision.act) {
    ({ output: report } = await w.invoke(
      `Investigate the disk that holds ${path}, which is ${reading.usedPercent}% full.
Find what takes the most room, and propose what could go. Delete nothing.`,
    ));
    await writeFile(join(w.resultsDir, `${reading.time.replaceAll(":", "-")}.md`), report);
  }

  // An interrupted step may run again, so it looks before it appends.
  await w.step(
    "Record",
    async () => {
      const row = `${[reading.time, reading.usedPercent, reading.freeGb, decision.act].join(",")}\n`;
      if (!(await readFile(history, "utf8")).includes(row)) await appendFile(history, row);
    },
    { input: reading },
  );
  return report;
});

console.log(result);
