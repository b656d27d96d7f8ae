import { execa } from "execa";

// Anyone but root needs a user namespace to make a network namespace, and may lack `ip` on their PATH.
const ISOLATION = [
  process.getuid?.() === 0 ? "-n" : "-rn",
  ...["sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sh"],
];

/** What to put before a command to cut it off from every network but loopback. Nothing, if the system forbids that. */
export async function isolation(): Promise<string[]> {
  const { failed } = await execa("unshare", [...ISOLATION, "true"], { reject: false });
  if (failed) console.warn("This system allows no network namespace, so the agents are not cut off from the network.");
  return failed ? [] : ["unshare", ...ISOLATION];
}
