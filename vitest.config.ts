import { defaultExclude, defineConfig } from "vitest/config";

const exclude = [...defaultExclude, "**/dist/**", ".next/**"];

/** These have no server, or choose their databases themselves. */
const NOT_REPEATED =
  "autopilot,autopilot-recovery,backup,full-disk,jobs,operations,people,scripts,search,server-kill,several-servers,start,stored-data,triggers,workflow-commands";

export default defineConfig({
  test: {
    globalSetup: "scripts/testing/scratch-folder.ts",
    // These only end a test that hangs. Real processes start slowly on a busy machine.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 20_000 } },
    maxWorkers: "100%",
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
          exclude: [`e2e/integration/{${NOT_REPEATED}}.test.ts`],
          globalSetup: "scripts/testing/shared-postgres.ts",
        },
      },
      { extends: true, test: { name: "agents", include: ["e2e/agents/**/*.test.ts"], exclude, testTimeout: 180_000 } },
      { extends: true, test: { name: "packages", include: ["e2e/packages/*.test.ts"], testTimeout: 900_000 } },
    ],
  },
});
