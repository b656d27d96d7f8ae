import { type ChildProcess, execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { listProcesses, type ProcessRow, startOf } from "./process-table";

/** Holds a launch's tag in the environment of all that it starts. */
export const TAG_VARIABLE = "MUSTER_LAUNCH";

const TERM_GRACE_MS = 800;
const GIVE_UP_MS = 5_000;
const POLL_MS = 20;

const roots = new Map<string, ChildProcess>();
/** When each launch's first process started. Of the hundreds of older ones, no environment needs to be read. */
const beginnings = new Map<string, number>();

/** Windows hides other processes' environments, so there a tree is found from its root. */
export function trackRoot(tag: string, root: ChildProcess): void {
  roots.set(tag, root);
  if (root.pid && !beginnings.has(tag)) beginnings.set(tag, startOf(root.pid));
  root.once("exit", () => {
    if (roots.get(tag) === root) roots.delete(tag);
  });
}

/**
 * Ends every process of a launch: those that carry its tag, their descendants and their process groups. It takes no
 * stored process id, so it is safe after a crash or a reboot.
 */
export async function killTree(tag: string): Promise<void> {
  const since = beginnings.get(tag);
  beginnings.delete(tag);
  if (process.platform === "win32") return killWindowsTree(tag);

  const seen = new Set<string>();
  const start = performance.now();
  for (let elapsed = 0; elapsed < GIVE_UP_MS; elapsed = performance.now() - start) {
    const members = membersOf(await listProcesses(`${TAG_VARIABLE}=${tag}`, since), seen);
    if (members.length === 0) return;
    for (const member of members) {
      if (elapsed >= TERM_GRACE_MS) signal(member.pid, "SIGKILL");
      else if (!seen.has(identity(member))) signal(member.pid, "SIGTERM");
      // Remembered, because an untagged child loses its link to the launch when its parent ends.
      seen.add(identity(member));
    }
    await sleep(POLL_MS);
  }
}

function membersOf(table: ProcessRow[], seen: Set<string>): ProcessRow[] {
  const ownGroup = table.find((row) => row.pid === process.pid)?.group;
  const others = table.filter((row) => row.pid !== process.pid);
  const members = new Set(others.filter((row) => row.marked || seen.has(identity(row))));
  // A Set's iterator also visits what is added on the way.
  for (const member of members) {
    for (const row of others) {
      if (row.parent === member.pid || (row.group === member.group && row.group !== ownGroup)) members.add(row);
    }
  }
  return [...members];
}

function identity({ pid, started }: ProcessRow): string {
  return `${pid}@${started}`;
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // Already gone, or now another user's.
  }
}

async function killWindowsTree(tag: string): Promise<void> {
  const pid = roots.get(tag)?.pid;
  if (pid) await new Promise((done) => execFile("taskkill", ["/T", "/F", "/PID", String(pid)], done));
}
