import { readdirSync, readFileSync } from "node:fs";

const TICKS_PER_SECOND = 100;
const PAGE_BYTES = 4096;

/** The fields of /proc/PID/stat that follow the name, which may hold spaces. Empty once the process has gone. */
function statOf(pid: number): number[] {
  try {
    return readFileSync(`/proc/${pid}/stat`, "utf8").replace(/.*\) /s, "").split(" ").map(Number);
  } catch {
    return [];
  }
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function withChildren(pids: number[]): number[] {
  const everyone = readdirSync("/proc").map(Number).filter(Number.isInteger);
  return everyone.filter((pid) => pids.includes(pid) || pids.includes(statOf(pid)[1] ?? 0));
}

/** Of these processes and their children, in the user's code and in the kernel. */
export function cpuSecondsOf(pids: number[]): number {
  return sum(withChildren(pids).flatMap((pid) => statOf(pid).slice(11, 15))) / TICKS_PER_SECOND;
}

/** Of these processes and their children. */
export function residentMegabytesOf(pids: number[]): number {
  return sum(withChildren(pids).map((pid) => residentMegabytes(pid) || 0));
}

export function residentMegabytes(pid: number): number {
  return ((statOf(pid)[21] ?? NaN) * PAGE_BYTES) / 1e6;
}

function megabytesOf(pid: number, field: string): number {
  return (
    (Number(new RegExp(`^${field}:\\s*(\\d+)`, "m").exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) * 1024) /
    1e6
  );
}

/** The most that the process has ever held. */
export const peakMegabytes = (pid: number): number => megabytesOf(pid, "VmHWM");

/** What is resident, less the mapped files that processes share, such as Node itself. */
export const privateMegabytes = (pid: number): number => megabytesOf(pid, "RssAnon");
