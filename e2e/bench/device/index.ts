import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import * as z from "zod";
import { TestDevice } from "../../fixtures/device";
import { repositoryOf } from "../repository";
import { median, type Row, timesOf } from "../statistics";
import { withServer } from "../with-server";
import { manyJobs, rehearsal } from "./journals";
import { atTwoSizes, requireEqual, type Trial } from "./sizes";
import { workflow } from "./workflow";

const STEPS = 5000;

/** The agent is `sh`, and changes one file at once. Its job waits for the snapshot before, and ends after the diff. */
export const diff: Trial = async (device, size) => {
  const cwd = await repositoryOf(device, size);
  await device.cli("create", "editor", "--type", "command", "--command", "sh -c 'echo More >> part-0/0.txt'");
  const script = `
    const jobs = [];
    for (let job = 0; job < 7; job++) {
      const start = performance.now();
      const { changedFiles } = await invokeAndWait("Add a line");
      jobs.push({ changedFiles, took: (performance.now() - start) / 1000 });
    }
    return jobs;`;
  const Job = z.object({ changedFiles: z.array(z.string()), took: z.number() });
  const jobs = z.array(Job).parse(await device.script(script, { cwd }));
  for (const { changedFiles } of jobs) requireEqual("Changed files", changedFiles.join(), "part-0/0.txt");
  return { "A job and its diff, among # files": median(jobs.map(({ took }) => took)) };
};

/** As an agent starts it. */
async function mcpStart(): Promise<Row> {
  const { program, env } = new TestDevice();
  const times = await timesOf(async () => {
    const client = new Client({ name: "agent", version: "1" });
    await client.connect(new StdioClientTransport({ command: process.execPath, args: [program, "mcp"], env }));
    requireEqual("It has tools", (await client.listTools()).tools.length > 0, true);
    await client.close();
  });
  return { name: "Starting the MCP server and listing its tools", unit: "s", muster: median(times) / 1000 };
}

/** The CLI and the library on large inputs, with no server. */
export async function onDevice(): Promise<Row[]> {
  return [
    ...(await atTwoSizes(workflow(), STEPS)),
    ...(await atTwoSizes(manyJobs, 10_000)),
    ...(await atTwoSizes(diff, 50_000)),
    ...(await atTwoSizes(rehearsal, 20_000)),
    await mcpStart(),
  ];
}

export function pairedWorkflow(database: string): Promise<Row[]> {
  return withServer(database, (_server, owner) => atTwoSizes(workflow(owner), STEPS));
}
