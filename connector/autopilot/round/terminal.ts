import { randomUUID } from "node:crypto";
import { addAbortListener } from "node:events";
import * as z from "zod";
import { agentFailure } from "../../drivers/failure";
import { agentEnvironment } from "../../runner/environment";
import type { Work } from "../../runner/work";
import { RUN_VARIABLE } from "../../state/home";
import { withoutCredentials } from "../config/token";
import type { AgentResult } from "./agent";
import type { ChildRuns } from "./child-runs";
import { type Cli, commandLine, terminalCommandOf } from "./clis";

/** A program for the terminal of `autopilot run` to open. */
export const TerminalTurn = z.object({
  id: z.uuid(),
  command: z.array(z.string()),
  cwd: z.string(),
  env: z.record(z.string(), z.string()),
  /** False for a command of the person's own, which may do without. */
  needsTty: z.boolean(),
});
export type TerminalTurn = z.infer<typeof TerminalTurn>;

const NOT_STARTED = agentFailure("agent_error", "Its terminal interface did not start, so this turn runs headless.");

/** The terminal that a person lends to one CLI, for so many turns. */
export class LentTerminal {
  turn: TerminalTurn | undefined;
  private settle: ((started: boolean) => void) | undefined;

  constructor(
    private readonly cli: string,
    private turnsLeft: number,
    private readonly onTurn: () => void,
  ) {}

  isFor({ name }: Cli): boolean {
    return name === this.cli && this.turnsLeft > 0;
  }

  end(started: boolean): void {
    this.turn = undefined;
    this.settle?.(started);
  }

  /** For when the terminal is gone. */
  close(): void {
    this.turnsLeft = 0;
    this.end(false);
  }

  /** Undefined if the interface did not start. */
  async runAgent(children: ChildRuns, cli: Cli, prompt: string, cwd: string): Promise<AgentResult | undefined> {
    const { home, config } = children.services;
    const own = agentEnvironment(home, config(), cli.entry, cli.agent ?? {}, children.context.env);
    const env = { ...withoutCredentials(own, children.context.gitToken), [RUN_VARIABLE]: randomUUID() };
    const command = commandLine(terminalCommandOf(cli) ?? [], prompt);
    this.turnsLeft -= 1;
    const work: Work = async ({ recorder, signal }) => {
      recorder.record({ type: "prompt", text: prompt, cwd });
      const started = await new Promise<boolean>((settle) => {
        this.settle = settle;
        this.turn = { id: randomUUID(), command, cwd, env, needsTty: !cli.interactive_command };
        addAbortListener(signal, () => this.end(true));
        this.onTurn();
      });
      return started ? { status: "completed" } : { status: "failed", failure: NOT_STARTED.failure };
    };
    const { runId, outcome } = await children.run({ client: cli.entry.type, prompt, cwd }, { agent: cli.name, work });
    return outcome.status === "failed" ? undefined : { runId, outcome, said: "", usage: {}, account: "" };
  }
}
