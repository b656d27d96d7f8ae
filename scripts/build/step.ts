import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { lockFile } from "../../server/platform/database/file-lock";

/** Paths are relative to the checkout, which is the build's working folder. */
export interface Step {
  name: string;
  /** Files and folders whose content decides the result. */
  inputs: string[];
  outputs: string[];
  run(): Promise<void>;
}

const STATE_DIR = "dist/.build";
const COMMON_INPUTS = ["package.json", "package-lock.json", "tsconfig.json", "scripts/build"];
const NOT_AN_INPUT = /^(node_modules|dist)$|\.(test|spec)\.tsx?$/;

/** Runs a step unless its outputs were made from the same inputs. A second build waits, then finds nothing to do. */
export async function runIfStale(step: Step): Promise<void> {
  mkdirSync(STATE_DIR, { recursive: true });
  const stamp = path.join(STATE_DIR, step.name.replaceAll(" ", "-"));
  const unlock = await lockFile(`${stamp}.lock`);
  try {
    const hash = hashFiles([...COMMON_INPUTS, ...step.inputs]);
    const built = [stamp, ...step.outputs].every((file) => existsSync(file));
    if (built && readFileSync(stamp, "utf8") === hash) return;
    console.error(`Building the ${step.name}...`);
    // An interrupted step must not pass for done, even if its inputs change back.
    rmSync(stamp, { force: true });
    await step.run();
    writeFileSync(stamp, hash);
  } finally {
    unlock();
  }
}

function hashFiles(inputs: string[]): string {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesIn)) hash.update(`\0${file}\0`).update(readFileSync(file));
  return hash.digest("hex");
}

function filesIn(input: string): string[] {
  const stats = statSync(input, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [input] : [];
  const names = readdirSync(input).filter((name) => !NOT_AN_INPUT.test(name));
  return names.sort().flatMap((name) => filesIn(path.join(input, name)));
}
