// Runs the suites that drive real agent CLIs, cut off from every network but loopback where the system allows.
import { execa } from "execa";
import { installRealClis } from "../e2e/fixtures/real-clis";

const SUITES = [
  ["vitest", "run", "--project", "agents"],
  ["playwright", "test", "--project", "agents"],
];

// Anyone but root needs a user namespace to make a network namespace, and may lack `ip` on their PATH.
const ISOLATION = [
  process.getuid?.() === 0 ? "-n" : "-rn",
  ...["sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sh"],
];

await installRealClis().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
});

const probe = await execa("unshare", [...ISOLATION, "true"], { reject: false });
if (probe.failed) {
  console.warn("This system allows no network namespace, so the agents are not cut off from the network.");
}

for (const [command = "", ...args] of SUITES) {
  const run = execa({ stdio: "inherit", preferLocal: true, reject: false });
  const { failed } = await (probe.failed ? run(command, args) : run("unshare", [...ISOLATION, command, ...args]));
  if (failed) process.exit(1);
}
