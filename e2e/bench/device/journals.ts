import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import type { RunEvent, ToolCall } from "@muster/connector/protocol";
import * as z from "zod";
import type { TestDevice } from "../../fixtures/device";
import { repositoryOf } from "../repository";
import { requireEqual, seconds, type Trial } from "./sizes";

const CALLS_PER_JOB = 20;

/** Runs one job, and copies its journal until there are `count`. The copies get further events before their end. */
async function seedJobs(
  device: TestDevice,
  cwd: string,
  count: number,
  more: (job: number) => RunEvent[],
): Promise<void> {
  await device.cli("create", "echo", "--type", "command", "--command", "cat");
  const script = `return (await invokeAndWait("Say it again", { cwd: ${JSON.stringify(cwd)} })).runId`;
  const original = z.string().parse(await device.script(script));
  await device.cli("down");
  const lines = readFileSync(device.journalPath(original, "done"), "utf8").split("\n");
  for (let job = 0; job < count; job++) {
    const id = job === 0 ? original : randomUUID();
    const journal = [...lines.slice(0, -2), ...more(job).map((event) => JSON.stringify(event)), ...lines.slice(-2)];
    writeFileSync(device.journalPath(id, "done"), journal.join("\n").replace(original, id));
  }
}

export const manyJobs: Trial = async (device, size) => {
  await seedJobs(device, device.folder("project"), size, () => []);
  const listed = await seconds(async () => {
    requireEqual("The list is cut", (await device.cli("jobs", "list")).includes(`${size - 20} more`), true);
  });
  return { "jobs list, with # jobs": listed, "up, with # jobs": await seconds(() => device.cli("up")) };
};

/** Reads, edits and commands in equal parts, no two alike. */
function toolCall(number: number): ToolCall {
  const call = { id: String(number), title: "A call", paths: [`part-0/${number}.txt`] };
  if (number % 3 === 0) return { ...call, kind: "read" };
  if (number % 3 === 1) return { ...call, kind: "edit" };
  return { ...call, kind: "execute", paths: [], command: `cat part-1/${number}.txt | head -5 && npm test` };
}

export const rehearsal: Trial = async (device, size) => {
  await seedJobs(device, await repositoryOf(device, 100), size / CALLS_PER_JOB, (job) =>
    Array.from({ length: CALLS_PER_JOB }, (_, at) => ({
      type: "tool_call",
      at,
      call: toolCall(job * CALLS_PER_JOB + at),
    })),
  );
  const took = await seconds(async () => {
    const { changed } = z
      .object({ changed: z.int() })
      .parse(await device.json("policy", "rehearse", "deny", "command", "npm test"));
    requireEqual("Calls decided otherwise", changed, Math.floor(size / 3));
  });
  return { "A rehearsal of # tool calls": took };
};
