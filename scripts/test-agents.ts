// Runs the suites that drive real agent CLIs, cut off from every network but loopback where the system allows.
import { execa } from "execa";
import { installRealClis } from "../e2e/fixtures/real-clis";
import { isolation } from "./testing/isolation";

const SUITES = [
  ["vitest", "run", "--project", "agents"],
  ["playwright", "test", "--project", "agents"],
];

await installRealClis().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
});

const cutOff = await isolation();
for (const suite of SUITES) {
  const { failed } = await execa({ stdio: "inherit", preferLocal: true, reject: false })`${[...cutOff, ...suite]}`;
  if (failed) process.exit(1);
}
