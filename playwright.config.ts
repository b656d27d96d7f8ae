import { defineConfig } from "@playwright/test";
import { findHeadlessShell, launchOptions } from "./e2e/fixtures/browser";

// There is no `webServer`: each test starts a server of its own.
export default defineConfig({
  globalSetup: "./scripts/testing/scratch-folder.ts",
  testMatch: "*.spec.ts",
  forbidOnly: Boolean(process.env.CI),
  retries: 0,
  workers: "100%",
  reporter: "list",
  // These only end a test that hangs. Real processes start slowly on a busy machine.
  timeout: 300_000,
  expect: { timeout: 40_000 },
  use: {
    launchOptions: launchOptions(findHeadlessShell()),
    // Without a GPU, every spinner keeps a core busy.
    contextOptions: { reducedMotion: "reduce" },
    actionTimeout: 60_000,
    screenshot: "only-on-failure",
    // Recording slows every test, and CI keeps no files.
    trace: { mode: process.env.CI ? "off" : "retain-on-failure", screenshots: false },
  },
  // Each has a folder of its own, since a run empties its folder and CI runs both at once.
  projects: [
    { name: "browser", testDir: "e2e", testIgnore: "**/e2e/agents/**", outputDir: "test-results/browser" },
    { name: "agents", testDir: "e2e/agents", outputDir: "test-results/agents", expect: { timeout: 60_000 } },
  ],
});
