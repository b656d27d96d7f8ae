import { defaultExclude, defineConfig } from "vitest/config";
import { SHORT_LIVED } from "./e2e/fixtures/node-flags.js";

const exclude = [...defaultExclude, "**/dist/**", ".next/**"];

/** The first row is about the connector alone. The others choose their databases themselves. */
const NOT_REPEATED = [
  ...["agentplane", "autopilot*", "connector-setup", "jobs", "policy", "scripts", "workflow-commands"],
  ...["backup", "full-disk", "operations", "people", "search", "server-kill", "several-servers"],
  ...["start", "stored-data", "triggers"],
];

export default defineConfig({
  test: {
    globalSetup: "scripts/testing/scratch-folder.ts",
    // These only end a test that hangs. Real processes start slowly on a busy machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 40_000 } },
    maxWorkers: "100%",
    execArgv: SHORT_LIVED,
    // Loading the server anew for each file would take longer than many of them run.
    isolate: false,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["**/*.test.{ts,tsx}"],
          exclude: [...exclude, "e2e/agents/**", "e2e/packages/**"],
        },
      },
      {
        extends: true,
        test: {
          name: "postgres",
          include: ["e2e/integration/**/*.test.ts"],
          exclude: NOT_REPEATED.map((name) => `e2e/integration/${name}.test.ts`),
          globalSetup: "scripts/testing/shared-postgres.ts",
        },
      },
      { extends: true, test: { name: "agents", include: ["e2e/agents/**/*.test.ts"], exclude, testTimeout: 300_000 } },
      { extends: true, test: { name: "packages", include: ["e2e/packages/*.test.ts"], testTimeout: 900_000 } },
    ],
  },
});
