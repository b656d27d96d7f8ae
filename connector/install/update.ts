import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { downloadConnector } from "../daemon/server-api";
import { ConnectorError } from "../state/errors";
import { CLI_PATH } from "../state/home";
import { runProgram } from "./programs";

const IN_PREFIX =
  process.platform === "win32"
    ? /^(.+)\\node_modules\\@muster\\connector\\bin\\/
    : /^(.+)\/lib\/node_modules\/@muster\/connector\/bin\//;

/** Replaces this installation with the server's connector. `beforeInstall` is called once the download has arrived. */
export async function updateFrom(server: string, beforeInstall: () => Promise<unknown>): Promise<void> {
  const prefix = IN_PREFIX.exec(CLI_PATH)?.[1];
  if (!prefix) {
    const remedy = `Update it where it came from; in a project that is: npm install ${server}/connector.tgz`;
    throw new ConnectorError("refused", `This connector was not installed with npm install -g. ${remedy}`);
  }
  const tarball = await downloadConnector(server);
  const folder = mkdtempSync(join(tmpdir(), "agn-update-"));
  try {
    const file = join(folder, "connector.tgz");
    writeFileSync(file, tarball);
    await beforeInstall();
    await runProgram("npm could not install the update.", "npm", [
      "install",
      "--global",
      "--prefix",
      prefix,
      "--no-audit",
      "--no-fund",
      file,
    ]);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
