import { execFile } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const MAX_LOOKS = 15;

export interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
  /** With `pid`, tells a process from a later one that reuses its id. */
  started: string;
  marked: boolean;
}

/** The living processes of a Unix system, and whether each has `variable` (`NAME=value`) in its environment. */
export function listProcesses(variable: string): Promise<ProcessRow[]> {
  return process.platform === "linux" ? listFromProc(variable) : listFromPs(variable);
}

async function listFromProc(variable: string): Promise<ProcessRow[]> {
  const pids = (await readdir("/proc")).filter((name) => /^\d+$/.test(name));
  return (await Promise.all(pids.map((pid) => readProcess(pid, variable)))).flat();
}

async function readProcess(pid: string, variable: string, looks = 1): Promise<ProcessRow[]> {
  // A process may end at any moment, and other users' environments cannot be read.
  const read = (file: string): Promise<string | undefined> =>
    readFile(`/proc/${pid}/${file}`, "utf8").catch(() => undefined);
  const stat = (await read("stat")) ?? "";
  // The fields of proc_pid_stat(5) from the third on; the name before them may hold anything.
  const [state, parent, group, ...rest] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const started = rest[16];
  if (!started || state === "Z") return [];
  const environment = await read("environ");
  // In the middle of an exec the environment reads as empty. Only a process that sleeps is surely not there.
  if (environment === "" && (looks === 1 || state === "R" || state === "D") && looks < MAX_LOOKS) {
    await sleep(looks);
    return readProcess(pid, variable, looks + 1);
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
