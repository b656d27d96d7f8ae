import { randomUUID } from "node:crypto";
import { appendFileSync, closeSync, fstatSync, openSync } from "node:fs";
import { execa } from "execa";
import type { AutopilotView } from "../../../autopilot/calls";
import type { Folder } from "../../../autopilot/config/folder";
import { TIMELINE, TimelineEvent } from "../../../autopilot/logs";
import type { TerminalTurn } from "../../../autopilot/round/terminal";
import { killTree, TAG_VARIABLE } from "../../../drivers/process-tree";
import { parseLine } from "../../../platform/json-lines";
import { countLines, readBytes } from "../../../runner/journal/lines";
import { colors, inert, type Terminal } from "../../terminal";

const UNDER_TIME = " ".repeat("00:00:00 ".length);
const POLL_MS = 200;
/** An interface that fails sooner than this is taken not to have started. */
const START_MS = 10_000;

/** Prints the timeline from now on, and copies all that it prints to the launcher's log. */
export class Narrator {
  private readonly fd: number;
  private offset: number;
  private readonly timer = setInterval(() => {
    if (!this.isMuted) this.catchUp();
  }, POLL_MS).unref();
  private isMuted = false;

  constructor(
    private readonly terminal: Terminal,
    private readonly folder: Folder,
  ) {
    this.fd = openSync(folder.log(TIMELINE), "a+");
    this.offset = fstatSync(this.fd).size;
  }

  say(text: string, at = new Date()): void {
    this.terminal.say(
      `${colors.dim(at.toTimeString().slice(0, 8))} ${inert(text).replaceAll("\n", `\n${UNDER_TIME}`)}`,
    );
    this.note(text, at);
  }

  note(text: string, at = new Date()): void {
    appendFileSync(this.folder.log("launcher.log"), `${at.toISOString()} ${inert(text)}\n`);
  }

  catchUp(): void {
    const bytes = readBytes(this.fd, this.offset, fstatSync(this.fd).size - this.offset);
    const { end } = countLines(bytes);
    this.offset += end;
    const events = bytes
      .toString("utf8", 0, end)
      .split("\n")
      .flatMap((line) => parseLine(TimelineEvent, line) ?? []);
    for (const { message, at } of events) this.say(message, new Date(at));
  }

  /** Hands the terminal to a CLI until that ends. Returns whether it started. */
  async lend({ command: [program = "", ...args], cwd, env, needsTty }: TerminalTurn): Promise<boolean> {
    this.catchUp();
    if (needsTty && !process.stdin.isTTY) return false;
    const tag = randomUUID();
    this.isMuted = true;
    const { exitCode, failed, durationMs } = await execa(program, args, {
      cwd,
      env: { ...env, [TAG_VARIABLE]: tag },
      extendEnv: false,
      stdio: "inherit",
      reject: false,
    });
    await killTree(tag);
    this.isMuted = false;
    return !failed || exitCode === 130 || durationMs > START_MS;
  }

  get hasLent(): boolean {
    return this.isMuted;
  }

  close(): void {
    this.catchUp();
    clearInterval(this.timer);
    closeSync(this.fd);
  }
}

/** A loop is followed through the pauses that end by themselves. */
export function isOver({ status: { state, pause } }: AutopilotView, once: boolean): boolean {
  if (state === "running") return false;
  return once || (state !== "waiting" && !pause?.resumesAt);
}
