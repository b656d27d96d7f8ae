import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import pLimit, { type LimitFunction } from "p-limit";
import * as z from "zod";
import { RunFailure } from "../../drivers/failure";
import type { Checkout } from "../../git/checkout";
import { addWorktree, fillWorktree, isMerged, removeWorktree, workIn } from "../../git/worktree";
import { readStored, store } from "../../platform/stored";
import type { Outcome } from "../../protocol";
import { messageOf } from "../../state/errors";
import type { Home } from "../../state/home";
import type { Environment } from "../environment";
import type { Workplace } from "../work";
import { runCommand, shellCall } from "./command";
import { openCheckout } from "./records";
import type { TidyReport } from "./tidy-report";
import type { WorktreePlace } from "./worktree-place";

/** Lies beside the worktree, where its agent cannot write. The file's time is that of the last run there. */
const WorktreeRecord = z.object({
  source: z.string(),
  branch: z.string(),
  stage: z.enum(["empty", "filled", "ready"]),
  /** The copied files, each with its time of change as it was copied. */
  copies: z.array(z.tuple([z.string(), z.number()])),
});
type WorktreeRecord = z.infer<typeof WorktreeRecord>;

const recordPath = (top: string): string => `${top}.json`;
const changedAt = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

/** Makes, sets up and removes the threads' worktrees. */
export class Worktrees {
  private readonly turns = new Map<string, LimitFunction>();

  constructor(private readonly home: Home) {}

  /** Goes on from wherever an earlier attempt stopped. True when the worktree still has to be set up. */
  ensure({ source, top, folder, branch }: WorktreePlace): Promise<boolean> {
    return this.inTurn(top, async () => {
      const record = readStored(WorktreeRecord, recordPath(top)) ?? { source, branch, stage: "filled", copies: [] };
      if (!existsSync(top)) {
        record.stage = "empty";
        await store(recordPath(top), record);
        await addWorktree(await this.open(source), top, record.branch);
      }
      if (record.stage === "empty") {
        await fillWorktree(await this.open(top));
        record.stage = "filled";
      }
      mkdirSync(folder, { recursive: true });
      await store(recordPath(top), record);
      return record.stage !== "ready";
    }).catch((error: unknown) => {
      const remedy = "Put that right on the device, or have its owner turn the worktree off under Thread details.";
      throw new RunFailure("setup_failed", `The thread's worktree could not be made. ${messageOf(error)}`, remedy);
    });
  }

  async setUp(place: WorktreePlace, env: Environment, workplace: Workplace): Promise<Outcome> {
    const { recorder, gate } = workplace;
    const record = WorktreeRecord.parse(readStored(WorktreeRecord, recordPath(place.top)));
    const source = await this.open(place.source);
    const copies = await this.copyFiles(place, workplace);
    const command = place.project?.setup;
    if (command) {
      const call = shellCall(command, "Set up the worktree");
      recorder.record({ type: "tool_call", call });
      // On a new branch it runs the owner's code. On one that is taken up again, it may run an agent's.
      const isAllowed = (await isMerged(source, record.branch)) || (await gate.permit(call)).decision === "allow";
      const { exitCode, output } = isAllowed
        ? await runCommand(this.home, command, env, workplace)
        : { exitCode: null, output: "Denied." };
      recorder.record({ type: "tool_result", callId: call.id, ok: exitCode === 0, output });
      if (exitCode !== 0) {
        const remedy = "Correct it with `agent-connector projects add --setup COMMAND`, then retry.";
        throw new RunFailure(
          "setup_failed",
          `The project's setup command failed:\n${output.slice(-1000)}`.trim(),
          remedy,
        );
      }
    }
    const stamped = copies.map((path) => [path, changedAt(path) ?? 0]);
    await store(recordPath(place.top), { ...record, stage: "ready", copies: stamped });
    return { status: "completed" };
  }

  /** Removes the worktrees that hold no work and have had no run for `idleMs`. `release` says false for one in use. */
  async tidy(idleMs: number, release: (top: string) => Promise<boolean>): Promise<TidyReport> {
    const parent = realpathSync.native(this.home.folder("worktrees"));
    const report: TidyReport = [];
    for (const name of readdirSync(parent).filter((file) => file.endsWith(".json"))) {
      const top = join(parent, name.slice(0, -".json".length));
      await this.inTurn(top, async () => {
        const record = readStored(WorktreeRecord, recordPath(top));
        if (!record || !existsSync(top) || Date.now() - Math.floor(changedAt(recordPath(top)) ?? 0) < idleMs) return;
        const keptBecause = await this.remove(top, record, release).catch(messageOf);
        report.push({ folder: top, branch: record.branch, keptBecause });
      });
    }
    return report;
  }

  /** Each worktree has a queue of its own, since filling or removing a large one takes seconds. */
  private inTurn<Result>(top: string, work: () => Promise<Result>): Promise<Result> {
    const turn = this.turns.get(top) ?? pLimit(1);
    this.turns.set(top, turn);
    return turn(work);
  }

  private async remove(
    top: string,
    record: WorktreeRecord,
    release: (top: string) => Promise<boolean>,
  ): Promise<string | undefined> {
    if (record.copies.some(([path, time]) => (changedAt(path) ?? time) !== time)) return "a copied file was edited";
    const work = await workIn(await this.open(top), record.branch);
    if (work) return work;
    if (!(await release(top))) return "a run is using it";
    await removeWorktree(await this.open(record.source), top, record.branch);
    rmSync(recordPath(top));
    return undefined;
  }

  private async copyFiles({ source, folder, project }: WorktreePlace, { recorder }: Workplace): Promise<string[]> {
    const worktree = await this.open(folder);
    const copies: string[] = [];
    for (const name of project?.copy ?? []) {
      const from = join(source, name);
      const to = join(folder, name);
      const slash = existsSync(from) && statSync(from).isDirectory() ? "/" : "";
      const input = Buffer.from(`./${worktree.layout.prefix}${name}${slash}\0`);
      const options = { input, env: { GIT_LITERAL_PATHSPECS: "0" }, accept: () => true };
      const { exitCode } = await worktree.run(["check-ignore", "-z", "--stdin"], options);
      if (existsSync(from) && exitCode === 0) {
        await cp(from, to, { recursive: true, dereference: true });
        copies.push(to);
        continue;
      }
      const why = existsSync(from) ? "git does not ignore it there, so it could be committed" : "it does not exist";
      recorder.record({ type: "notice", level: "warning", text: `${name} was not copied to the worktree: ${why}.` });
    }
    return copies;
  }

  private async open(folder: string): Promise<Checkout> {
    const checkout = await openCheckout(this.home, folder);
    if (!checkout) throw new Error(`${folder} is no longer a git repository.`);
    return checkout;
  }
}
