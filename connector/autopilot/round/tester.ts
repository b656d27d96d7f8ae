import { mkdir, mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { remove } from "../../platform/files";
import { ConnectorError } from "../../state/errors";
import type { Measurement } from "../audit/gates";
import { readResults } from "../audit/results";
import { chooseTestCommand } from "../audit/test-command";
import type { Settings } from "../config/folder";
import type { Clone } from "../repository/clone";
import { filesOf } from "../repository/contents";
import type { ChildRuns } from "./child-runs";
import { runShell, type ShellResult } from "./shell";

export interface TestRun extends Measurement {
  command: string;
  runId: string;
  /** Its end. */
  output: string;
}

/** Runs the setup and the tests. */
export class Tester {
  constructor(
    private readonly place: string,
    private readonly settings: Settings,
    private readonly clone: Clone,
    private readonly children: ChildRuns,
    /** The latest measurements, by all that they depend on. */
    private readonly known: Map<string, TestRun>,
  ) {}

  async setUp(folder: string): Promise<void> {
    const failed = await this.failedSetup(folder);
    if (failed) throw new ConnectorError("failed", `setup_command failed. ${failed.output.slice(-1500)}`.trim());
  }

  /** How the tests stand at a commit. Undefined when it has no test command. */
  async baseline(base: string): Promise<TestRun | undefined> {
    const command = await chooseTestCommand(this.settings, await filesOf(this.clone.store, base));
    if (command === undefined) return undefined;
    const tree = await this.clone.treeOf(base);
    const run = this.known.get(this.keyOf(command, tree)) ?? (await this.measure(command, base, tree));
    this.remember(tree, run);
    return run;
  }

  /** For a tree that is, or is about to be, the branch's. */
  remember(tree: string, run: TestRun): void {
    this.known.clear();
    this.known.set(this.keyOf(run.command, tree), run);
  }

  /** In a new folder that has the tree and nothing else, so that nothing which the agent left behind can help. */
  async measure(command: string, base: string, tree: string): Promise<TestRun> {
    const parent = join(this.place, "tests");
    await remove(parent);
    await mkdir(parent);
    const folder = await mkdtemp(join(parent, "checkout-"));
    await this.clone.checkOut(folder, base, tree);
    const failedSetup = await this.failedSetup(folder);
    const { runId, exitCode, output } = failedSetup ?? (await this.shell(command, folder));
    const rewritten = await this.clone.rewrittenIn(folder, tree);
    await remove(parent);
    const results = readResults(failedSetup ? "" : output, exitCode);
    return { ...results, rewritten, command, runId, output: output.slice(-4000) };
  }

  private async failedSetup(folder: string): Promise<ShellResult | undefined> {
    const { setup_command: command } = this.settings;
    const result = command === undefined ? undefined : await this.shell(command, folder);
    return result?.exitCode === 0 ? undefined : result;
  }

  private shell(command: string, cwd: string): Promise<ShellResult> {
    return runShell(this.children, command, cwd, this.settings.timeouts.max_runtime_seconds * 1000);
  }

  private keyOf(command: string, tree: string): string {
    return JSON.stringify([this.settings.setup_command, command, tree]);
  }
}
