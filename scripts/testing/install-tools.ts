// Installs the programs that the tests need and npm does not bring: a browser, Postgres, Redis and nginx.
import { existsSync, readFileSync } from "node:fs";
import { findBrowser, findHeadlessShell } from "../../e2e/fixtures/browser";
import { CACHED_POSTGRES, findPostgres } from "../../e2e/fixtures/postgres";
import { cachedProgram, findProgram } from "../../e2e/fixtures/services";
import { describeError } from "../../server/platform/database/describe-error";
import { runQuietly } from "../build/command";

const isRootOnDebian =
  process.getuid?.() === 0 &&
  existsSync("/etc/os-release") &&
  /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));

async function aptInstall(name: string): Promise<void> {
  const env = { DEBIAN_FRONTEND: "noninteractive" };
  await runQuietly("apt-get", ["update"], env);
  await runQuietly("apt-get", ["install", "--yes", "--no-install-recommends", name], env);
}

/** Debian's package for root, and otherwise conda-forge's, into `folder`. */
function installer(debian: string, conda: string, folder: string): () => Promise<void> {
  return () =>
    isRootOnDebian
      ? aptInstall(debian)
      : runQuietly("micromamba", ["create", "-y", "-p", folder, "-c", "conda-forge", conda]);
}

const TOOLS = [
  {
    name: "Chromium",
    find: findBrowser,
    install: isRootOnDebian
      ? (): Promise<void> => aptInstall("chromium")
      : (): Promise<void> => runQuietly("node_modules/.bin/playwright", ["install", "chromium", "--no-shell"]),
    remedy: "Install Chromium or Chrome, or set MUSTER_TEST_BROWSER to its program.",
  },
  ...(isRootOnDebian
    ? [
        {
          name: "Chromium's headless shell",
          find: findHeadlessShell,
          install: (): Promise<void> => aptInstall("chromium-headless-shell"),
          remedy: "Install chromium-headless-shell, or set MUSTER_TEST_BROWSER to another browser's program.",
        },
      ]
    : []),
  {
    name: "Postgres",
    find: findPostgres,
    install: installer("postgresql", "postgresql>=15", CACHED_POSTGRES),
    remedy:
      "Install micromamba, which then fetches it. Or install version 15 or later (sudo apt-get install postgresql, or brew install postgresql@17), or set MUSTER_TEST_POSTGRES to its bin folder. It need not be running.",
  },
  ...(["redis-server", "nginx"] as const).map((name) => ({
    name,
    find: () => findProgram(name),
    install: installer(name, name, cachedProgram(name)),
    remedy: "Install it, or micromamba, which then fetches it. It need not be running.",
  })),
];

for (const { name, find, install, remedy } of TOOLS) {
  try {
    if (find()) continue;
    console.error(`Installing ${name}...`);
    await install();
    if (find()) continue;
  } catch (error) {
    console.error(describeError(error));
  }
  console.error(`The tests need ${name}. ${remedy}`);
  process.exitCode = 1;
}
