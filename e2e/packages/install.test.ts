import { cpSync, existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { packageRoot } from "../../server/platform/package-root";
import { createOwner, newThread, until } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import { freePort } from "../fixtures/ports";
import { SETUP_TOKEN } from "../fixtures/server";
import { unprivilegedAccount } from "../fixtures/unprivileged";

const inCheckout = execa({ cwd: packageRoot });

async function pack(folder, ...args) {
  const { stdout } = await inCheckout("npm", ["pack", "--silent", "--pack-destination", folder, ...args]);
  return join(folder, stdout.split("\n").at(-1));
}

/** The sources as they are now, committed or not, with nothing built. */
async function repositoryUrl(folder) {
  const { stdout } = await inCheckout("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const file of stdout.split("\0").filter((name) => name && existsSync(join(packageRoot, name)))) {
    cpSync(join(packageRoot, file), join(folder, file));
  }
  const git = (...args) =>
    execa("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], { cwd: folder });
  await git("init");
  await git("add", "--all");
  await git("commit", "--message", "Muster");
  return `git+${pathToFileURL(folder).href}`;
}

/** Someone who is not root, with an empty home, and of this machine's settings only the way to the registry. */
async function newUser(machine) {
  const account = await unprivilegedAccount();
  if (account) await execa("chown", ["-hR", `${account.uid}:${account.gid}`, machine.root]);
  const prefix = join(machine.userHome, "npm");
  const env = {
    ...machine.env,
    npm_config_prefix: prefix,
    TMPDIR: machine.userHome,
    PATH: [join(prefix, "bin"), machine.bin].join(delimiter),
    npm_config_registry: (await inCheckout("npm", ["config", "get", "registry", "--no-workspaces"])).stdout,
    NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
  };
  return execa({ ...account, env, extendEnv: false, cwd: machine.userHome, preferLocal: true, stdin: "ignore" });
}

test.each([
  ["npm pack", async (folder) => [await pack(folder), await pack(folder, "--workspace", "connector")]],
  ["a git URL", async (folder) => [await repositoryUrl(folder)]],
])("installed from %s by a user who is not root, Muster gets a reply from an agent", async (_source, prepare) => {
  const machine = new TestDevice();
  const [serverPackage, connectorPackage] = await prepare(machine.folder("source"));
  const agent = join(machine.folder("agent"), "scripted-agent.js");
  cpSync(join(packageRoot, "dist/e2e"), machine.folder("agent"), { recursive: true });
  const run = await newUser(machine);

  // Cloning and building take the system's usual tools.
  await run("npm", ["install", "--no-audit", serverPackage], { env: { PATH: `${machine.bin}:/usr/bin:/bin` } });
  const PORT = String(await freePort());
  const url = `http://localhost:${PORT}`;
  const server = run("muster", { env: { PORT, MUSTER_SETUP_TOKEN: SETUP_TOKEN } });
  onTestFinished(async () => {
    await run("agent-connector", ["down"], { reject: false });
    server.kill();
    await server;
  });
  await Promise.race([
    server,
    until(() =>
      fetch(`${url}/readyz`).then(
        ({ ok }) => ok,
        () => false,
      ),
    ),
  ]);
  const [, script] = /<script src="([^"]+)"/.exec(await (await fetch(`${url}/sign-in`)).text());
  expect((await fetch(url + script)).status).toBe(200);

  const owner = await createOwner(url);
  const { code } = await owner.api.devices.createPairingCode.mutate({ workspace: owner.workspace });
  await run("npm", ["install", "--global", "--no-audit", connectorPackage ?? `${url}/connector.tgz`]);
  await run("agent-connector", ["device", "connect", code, "--server", url, "--yes"]);
  await run("agent-connector", [
    "create",
    "scripted",
    "--type",
    "acp",
    "--command",
    `node ${agent}`,
    "--cwd",
    machine.folder("agent"),
  ]);
  await run("agent-connector", ["connect", "scripted"]);
  expect(await (await newThread(owner)).ask("@scripted say hello")).toMatchObject({ failure: null, output: "hello" });

  await run("muster", ["backup", "first.backup"]);
  expect(readFileSync(join(machine.userHome, "first.backup")).length).toBeGreaterThan(0);
});
