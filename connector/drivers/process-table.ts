import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const MAX_LOOKS = 15;
const STARTED_FIELD = 19;

export interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
  /** With `pid`, tells a process from a later one that reuses its id. */
  started: string;
  marked: boolean;
}

/**
 * The living processes of a Unix system, and whether each has `variable` (`NAME=value`) in its environment. None that
 * started before `since`, a value of `startOf`, can have it.
 */
export function listProcesses(variable: string, since = 0): Promise<ProcessRow[]> {
  return process.platform === "linux" ? listFromProc(variable, since) : listFromPs(variable);
}

/** The fields of proc_pid_stat(5) from the third on; the name before them may hold anything. None once it has gone. */
function statOf(pid: string): string[] {
  try {
    // The kernel answers from memory, and a detour through the thread pool would cost ten times as much.
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  } catch {
    return [];
  }
}

/** In clock ticks since the boot, or 0 where the system does not say. */
export function startOf(pid: number): number {
  return Number(statOf(String(pid))[STARTED_FIELD] ?? 0);
}

async function listFromProc(variable: string, since: number): Promise<ProcessRow[]> {
  const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  return (await Promise.all(pids.map((pid) => readProcess(pid, variable, since)))).flat();
}

async function readProcess(pid: string, variable: string, since: number, looks = 1): Promise<ProcessRow[]> {
  const stat = statOf(pid);
  const [state, parent, group] = stat;
  const started = stat[STARTED_FIELD];
  if (!started || state === "Z") return [];
  // A process may end at any moment, and other users' environments cannot be read.
  const environment =
    Number(started) < since ? undefined : await readFile(`/proc/${pid}/environ`, "utf8").catch(() => undefined);
  // In the middle of an exec the environment reads as empty. Only a process that sleeps is surely not there.
  if (environment === "" && (looks === 1 || state === "R" || state === "D") && looks < MAX_LOOKS) {
    await sleep(looks);
    return readProcess(pid, variable, since, looks + 1);
  }
  const marked = environment?.split("\0").includes(variable) ?? false;
  return [{ pid: Number(pid), parent: Number(parent), group: Number(group), started, marked }];
}

async function listFromPs(variable: string): Promise<ProcessRow[]> {
  const { stdout } = await promisify(execFile)(
    "/bin/ps",
    ["-axEww", "-o", "pid=,ppid=,pgid=,state=,lstart=,command="],
    {
      env: { ...process.env, LC_ALL: "C" },
      maxBuffer: Infinity,
    },
  );
  return stdout.split("\n").flatMap((line) => {
    const [pid, parent, group, state, ...rest] = line.trim().split(/\s+/);
    if (!state || state.startsWith("Z")) return [];
    const started = rest.slice(0, 5).join(" ");
    return { pid: Number(pid), parent: Number(parent), group: Number(group), started, marked: rest.includes(variable) };
  });
}
