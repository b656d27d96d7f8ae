import { describeError } from "../../server/platform/database/describe-error";
import { runIfStale, type Step } from "./step";
import { connector, databaseClient, scriptedAgent, server, web } from "./steps";

const TARGETS = new Map<string, Step[]>([
  ["prisma", [databaseClient]],
  ["server", [databaseClient, server]],
  ["connector", [connector, scriptedAgent]],
  ["web", [databaseClient, web]],
]);

function stepsOf(target: string): Step[] {
  const steps = TARGETS.get(target);
  if (!steps) throw new Error(`There is no target "${target}". Choose from: ${[...TARGETS.keys()].join(", ")}.`);
  return steps;
}

try {
  const asked = process.argv.slice(2);
  const targets = asked.length > 0 ? asked : [...TARGETS.keys()];
  for (const step of new Set(targets.flatMap(stepsOf))) await runIfStale(step);
} catch (error) {
  console.error(`The build failed. ${describeError(error)}`);
  process.exitCode = 1;
}
