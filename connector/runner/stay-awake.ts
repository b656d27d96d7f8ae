import { type ChildProcess, spawn } from "node:child_process";

/** Short runs are over before any machine would sleep, and need no extra process. */
const DELAY_MS = 2000;

const WINDOWS_SCRIPT = `(Add-Type -PassThru -Name Power -MemberDefinition '[DllImport("kernel32.dll")] public static extern int SetThreadExecutionState(int flags);')::SetThreadExecutionState(0x80000001); [Console]::In.ReadToEnd()`;

/** Each holds off idle sleep until its stdin closes, which also happens if the daemon is killed. */
const INHIBITORS: Partial<Record<NodeJS.Platform, [string, ...string[]]>> = {
  linux: ["systemd-inhibit", "--what=idle:sleep", "--who=agent-connector", "--why=An agent is working", "cat"],
  darwin: ["caffeinate", "-i", "cat"],
  win32: ["powershell", "-NoProfile", "-EncodedCommand", Buffer.from(WINDOWS_SCRIPT, "utf16le").toString("base64")],
};

export class StayAwake {
  private timer: NodeJS.Timeout | undefined;
  private inhibitor: ChildProcess | undefined;

  set(isWorking: boolean): void {
    if (isWorking) {
      this.timer ??= setTimeout(() => (this.inhibitor = inhibit()), DELAY_MS);
      return;
    }
    clearTimeout(this.timer);
    this.inhibitor?.stdin?.destroy();
    this.timer = undefined;
    this.inhibitor = undefined;
  }
}

function inhibit(): ChildProcess | undefined {
  const [command, ...args] = INHIBITORS[process.platform] ?? [];
  if (!command) return undefined;
  // A system without the program, such as a container, does not sleep either.
  return spawn(command, args, { stdio: ["pipe", "ignore", "ignore"], windowsHide: true }).on("error", () => undefined);
}
