import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { createOwner } from "../fixtures/api";
import { SCRIPTED_AGENT, TestDevice } from "../fixtures/device";
import { startInProcess } from "../fixtures/in-process-server";

let device;
beforeEach(() => void (device = new TestDevice()));
afterEach(() => device.stop());

const program = (folder, name, script) => writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });

test("a broken config file gets its name, line and cause, and is never overwritten", async () => {
  const file = join(device.folder("connector"), "config.json");
  for (const [text, cause] of [
    ['{\n  "maxRuns": 2\n  "agents": []\n}', "line 3: comma expected"],
    ['{\r\n  "agents": [],\r\n  "maxRuns": "two"\r\n}', "line 3: maxRuns: Invalid input: expected number"],
    ['{\n  "maxRun": 2\n}', 'line 2: maxRun: Unrecognized key: "maxRun"'],
    ['{ "version": 2 }', "line 1: version: was written by a newer connector"],
  ]) {
    writeFileSync(file, text);
    const { stderr, exitCode } = await device.attempt(["create", "a", "--type", "claude"]);
    expect([stderr, exitCode]).toEqual([expect.stringContaining(`${file}, ${cause}`), 3]);
    expect(readFileSync(file, "utf8")).toBe(text);
  }
  writeFileSync(file, '\uFEFF{\r\n  "maxRuns": 2,\r\n}\r\n');
  await device.cli("create", "a", "--type", "claude");
  expect(JSON.parse(readFileSync(file, "utf8"))).toMatchObject({ maxRuns: 2, agents: [{ name: "a" }] });
});

test("each agent has its own model and keys, which are asked for unseen and listed masked", async () => {
  await device.cli(
    "create",
    "mine",
    "--type",
    "command",
    "--command",
    'echo "$LLM_MODEL $SHARED ${#LLM_API_KEY}"',
    "--model",
    "small",
  );
  await device.cli("env", "command", "--set", "SHARED=a=b", "--set", "LLM_API_KEY=short", "--set", "GONE=1");
  expect(await device.json("env", "command", "--unset", "GONE")).toEqual({ SHARED: "a=b", LLM_API_KEY: "********" });
  const { stdout } = await device.attempt(["env", "mine", "--set", "LLM_API_KEY"], { input: "twelve chars\r\n" });
  expect(stdout).toMatch(/LLM_API_KEY +\*{8}/);
  expect(
    (await device.attempt(["env", "mine", "--set", "ODD_NAME"], { input: "typed unseen\n" })).stdout,
  ).not.toContain("unseen");
  expect(await device.cli("run", "--agent", "mine", "--prompt", "x", "--sync")).toBe("small a=b 12");
  await device.cli("stop", "mine");
  expect((await device.attempt(["run", "--agent", "mine", "--prompt", "x"])).stderr).toContain(
    "agent-connector start mine",
  );
  await device.cli("remove", "mine", "--yes");
  expect((await device.json("status")).agents).toEqual([]);
});

test("a daemon without the login PATH still finds the CLI and its interpreter", async () => {
  const login = device.folder("nvm");
  program(login, "interpreter", `case "$*" in *--version*) echo 1.2.3;; *) exec ${SCRIPTED_AGENT};; esac`);
  writeFileSync(join(login, "gemini"), "#!/usr/bin/env interpreter\n", { mode: 0o755 });
  await device.attempt(["create", "g", "--type", "gemini"], { env: { PATH: `${login}:${device.env.PATH}` } });
  expect(await device.json("list")).toMatchObject([{ type: "gemini", version: "1.2.3" }]);
  expect(await device.cli("dispatch", "say", "found", "--sync", "--cwd", device.folder("work"))).toBe("found");
});

test("doctor gives each problem with its fix, and a mistake gets a suggestion", async () => {
  await device.cli("create", "a", "--type", "codex");
  await device.cli("create", "b", "--type", "model");
  const { stdout, exitCode } = await device.attempt(["doctor"]);
  expect(stdout).toMatch(/✗ Agent a\n.*not installed\.\n +Fix: agent-connector install codex\n✗ Agent b\n.*LLM_MODEL/);
  expect(exitCode).toBe(1);
  expect(await device.attempt(["instal"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("Did you mean install?"),
  });
  expect(await device.attempt(["dispatch", "use codex to test"])).toMatchObject({ exitCode: 127 });
  expect((await device.json("search", "OLLAMA")).map(({ type }) => type)).toContain("model");
});

test("install puts an npm type in the connector's folder, and shows a vendor's script before it runs", async () => {
  const standIns = device.folder("stand-ins");
  device.env.PATH = `${standIns}:${device.env.PATH}`;
  program(
    standIns,
    "npm",
    `echo "$@" > "${standIns}/asked"; node -e '
    const bin = process.argv[1] + "/node_modules/.bin"; fs.mkdirSync(bin, { recursive: true });
    fs.writeFileSync(bin + "/codex", "#!/bin/sh\\necho codex 9.8.7", { mode: 0o755 })' "$3"`,
  );
  program(standIns, "curl", `touch "${standIns}/downloaded"; exit 22`);
  expect(await device.cli("install", "Codex")).toContain("9.8.7 is ready");
  expect(readFileSync(join(standIns, "asked"), "utf8")).toMatch(
    /--prefix \S+connector\/clients\/codex .*@openai\/codex@latest/,
  );
  await device.cli("uninstall", "codex");
  expect(await device.json("list")).toEqual([]);

  expect((await device.attempt(["install", "goose"], { input: "n\n" })).stdout).toContain("curl");
  expect(existsSync(join(standIns, "downloaded"))).toBe(false);
  expect((await device.attempt(["install", "goose", "--yes"])).stderr).toContain("The script failed");
  expect(existsSync(join(standIns, "downloaded"))).toBe(true);
});

test.runIf(process.platform === "linux")(
  "the service's unit starts the daemon, and uninstalling removes it",
  async () => {
    const units = join(device.userHome, ".config/systemd/user");
    // Starts what the unit says, with only the unit's variables, as systemd would.
    program(
      device.bin,
      "systemctl",
      `echo "$@" >> "${device.root}/calls"
    [ "$2" = start ] || exit 0
    while read -r line; do case "$line" in ExecStart=*) run=\${line#*=};; Environment=*) vars="$vars \${line#*=}";; esac; done < "${units}/$3"
    eval "exec setsid env -i TMPDIR=$TMPDIR $vars $run" > /dev/null 2>&1 &`,
    );
    expect(await device.json("service", "install")).toMatchObject({ supervised: true });
    expect((await device.json("status")).running).toBe(true);
    await device.cli("service", "uninstall");
    expect(readdirSync(units)).toEqual([]);
    expect(readFileSync(join(device.root, "calls"), "utf8")).toMatch(
      /daemon-reload\n.* enable .*\n.* start .*\n.* disable --now /,
    );
  },
);

test("installed from the server, it updates from there, and is a typed library for import and require", async () => {
  const server = await startInProcess();
  try {
    device.env.npm_config_prefix = device.root;
    await device.shell(`npm install -g ${server.url}/connector.tgz`);
    device.program = realpathSync(join(device.bin, "agn"));
    const installed = join(device.program, "../..");
    await device.pair(await createOwner(server.url));
    const before = await device.daemonPid();
    writeFileSync(join(installed, "stale"), "");
    expect(await device.cli("update")).toContain("now the server's");
    expect(existsSync(join(installed, "stale"))).toBe(false);
    expect(await device.daemonPid()).not.toBe(before);
    expect(existsSync(join(installed, "skills/dispatch/SKILL.md"))).toBe(true);
  } finally {
    await server.close();
  }

  const cwd = join(device.root, "lib/script");
  mkdirSync(cwd);
  const script = `
    const connector = new muster.AgentConnector();
    void connector.addAgent({ name: "slow", type: "command", command: ["sh", "-c", "echo $GREETING; sleep 600"] }).then(async () => {
      await connector.saveAgentEnv("command", { GREETING: "hello" });
      await connector.createDaemon().start();
      const job = await muster.startJob({ agent: "slow" }, "go", { timeoutMs: 60_000, local: true });
      while (muster.getJob(job.id)?.stdout !== "hello\\n") await new Promise((resolve) => setTimeout(resolve, 20));
      console.log(job.status, muster.listJobs({ filter: "running" }).length, muster.cleanupJobs(), connector.getCatalog().length > 9);
      void muster.cancelJob(job.id);
      process.exit();
    });
    // @ts-expect-error The types are real.
    () => muster.listJobs({ filter: "sleeping" });`;
  writeFileSync(join(cwd, "a.mjs"), `import * as muster from "@muster/connector";${script}`);
  writeFileSync(
    join(cwd, "b.cjs"),
    `const muster = require("@muster/connector");${script}`.replaceAll('"slow"', '"other"'),
  );
  for (const file of ["a.mjs", "b.cjs"]) {
    expect(await device.shell(`node ${file}`, { cwd })).toMatchObject({ stdout: "running 1 0 true", stderr: "" });
    await expect.poll(async () => (await device.json("jobs", "list"))[0].status).toBe("cancelled");
  }
  const modules = join(import.meta.dirname, "../../node_modules");
  const tsc = `node ${modules}/.bin/tsc --noEmit --checkJs --strict --skipLibCheck --module node16 --types node --typeRoots ${modules}/@types a.mjs b.cjs`;
  expect(await device.shell(tsc, { cwd })).toMatchObject({ stdout: "", exitCode: 0 });
});
