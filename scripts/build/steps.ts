import type { BuildOptions } from "esbuild";
import { bundle, LEAN, SELF_CONTAINED } from "./bundle";
import { runQuietly } from "./command";
import { writeDeclarations } from "./declarations";
import { packConnector } from "./pack-connector";
import type { Step } from "./step";

export const databaseClient: Step = {
  name: "database client",
  inputs: ["prisma/schema", "prisma.config.ts"],
  outputs: ["server/platform/database/generated/client.ts"],
  run: () => runQuietly("node_modules/.bin/prisma", ["generate"], { CHECKPOINT_DISABLE: "1" }),
};

export const SERVER_BUNDLE: BuildOptions = {
  entryPoints: { cli: "server/cli.ts", "database-child": "server/platform/database/embedded/child.ts" },
  packages: "external",
  alias: { "@muster/connector/protocol": "./connector/protocol/index.ts" },
};

export const server: Step = {
  name: "server",
  inputs: ["server", "connector/protocol", "connector/platform"],
  outputs: ["dist/server/cli.js", "dist/server/database-child.js"],
  run: () => bundle({ ...SERVER_BUNDLE, outdir: "dist/server" }),
};

export const connector: Step = {
  name: "connector",
  inputs: ["connector", "LICENSE"],
  outputs: ["connector/dist/cli.js", "dist/connector.tgz"],
  async run(): Promise<void> {
    const entryPoints = {
      cli: "connector/cli/main.ts",
      index: "connector/sdk/index.ts",
      "script-loader": "connector/workflows/script-loader.ts",
      "openclaw-plugin": "connector/openclaw/plugin.ts",
      "opencode-plugin": "connector/drivers/acp/opencode-plugin.ts",
    };
    await bundle({
      ...SELF_CONTAINED,
      ...LEAN,
      entryPoints,
      external: ["openclaw/plugin-sdk/*"],
      outdir: "connector/dist",
    });
    await writeDeclarations("connector", "sdk/index", "connector/dist/types");
    await packConnector("dist/connector.tgz");
  },
};

/** Tests start these hundreds of times, and a bundle starts in a fraction of the time. */
export const scriptedAgent: Step = {
  name: "scripted agent",
  inputs: ["e2e/fixtures", "connector"],
  outputs: ["dist/e2e/scripted-agent.js", "dist/e2e/history-server.js"],
  run: () =>
    bundle({
      ...SELF_CONTAINED,
      ...LEAN,
      entryPoints: ["e2e/fixtures/scripted-agent.ts", "e2e/fixtures/history-server.ts"],
      outdir: "dist/e2e",
    }),
};

export const web: Step = {
  name: "web app",
  // The import rules keep the rest of the server out of the web app's bundle.
  inputs: [
    "app",
    "public",
    "connector/protocol",
    "server/auth/bridge.ts",
    "instrumentation-client.ts",
    "next.config.ts",
    "postcss.config.mjs",
  ],
  outputs: [".next/BUILD_ID"],
  // Turbopack's output relies on links, which npm drops from a package.
  run: () =>
    runQuietly("node_modules/.bin/next", ["build", "--webpack"], {
      NEXT_TELEMETRY_DISABLED: "1",
      NODE_ENV: "production",
    }),
};
