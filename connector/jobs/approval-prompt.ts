import { createInterface, type Interface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { daemonClient } from "../daemon/local/client";
import type { Answer, RunEvent, RunEventOf } from "../protocol";
import { messageOf } from "../state/errors";
import { type Home, RUN_VARIABLE } from "../state/home";
import { describeApproval } from "./approval-text";
import { JobRecords } from "./records";
import { colors } from "./terminal-text";

type Approval = RunEventOf<"approval">;

/** What is typed this long before a prompt appears was meant for something else, and is dropped. */
const QUIET_MS = 300;

/** Whether a person can see a prompt here and answer it. An agent's terminal never counts. */
export function canPrompt(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY && !process.env[RUN_VARIABLE];
}

function parseReply(line: string, { offer }: Pick<Approval, "offer">): Answer | undefined {
  const reply = line.trim();
  if (/^y(es)?$/i.test(reply)) return { decision: "allow" };
  if (offer && /^a(lways)?$/i.test(reply)) return { decision: "allow", remember: "project" };
  const refusal = /^no?(?:[\s,:]+(.*))?$/i.exec(reply);
  return refusal ? { decision: "deny", note: refusal[1] } : undefined;
}

/** Puts a job's approvals to the person at the terminal, one at a time, until somebody answers: here or elsewhere. */
class ApprovalPrompt {
  private open: Approval[] = [];
  private shown: Approval | undefined;
  private reader: Interface | undefined;
  private isInputOver = false;

  constructor(
    private readonly home: Home,
    private readonly runId: string,
  ) {}

  observe(event: RunEvent): void {
    const [first] = this.open;
    if (event.type === "approval") this.open.push(event);
    if (event.type === "answer") this.open = this.open.filter(({ id }) => id !== event.id);
    if (event.type === "end") this.open = [];
    if (this.open[0] === first) return;
    if (this.shown) process.stderr.write("\n");
    this.shown = undefined;
    if (this.open[0]) void this.show(this.open[0]);
  }

  close(): void {
    this.open = [];
    this.shown = undefined;
    this.reader?.close();
  }

  private async show(approval: Approval): Promise<void> {
    // Not sooner: the shell suspends a background job that reads its terminal.
    this.reader ??= createInterface({ input: process.stdin, terminal: false })
      .on("line", (line) => this.take(line))
      .on("close", () => {
        this.isInputOver = true;
        this.take("");
      });
    await sleep(QUIET_MS);
    if (this.open[0] !== approval) return;
    console.error(describeApproval(approval));
    this.shown = approval;
    this.take("");
  }

  private take(line: string): void {
    const approval = this.shown;
    if (!approval) return;
    // A terminal that closes has decided nothing.
    if (this.isInputOver) {
      console.error(`\nThe input has ended. To answer, run: agent-connector jobs logs -f ${this.runId.slice(0, 8)}`);
      return;
    }
    const answer = parseReply(line, approval);
    if (!answer) {
      const choices = ["y: once", approval.offer ? "a: always" : [], "n [note]: deny"].flat().join(", ");
      process.stderr.write(`${colors.bold("Allow?")} ${colors.dim(`(${choices})`)} `);
      return;
    }
    this.shown = undefined;
    const input = { runId: this.runId, id: approval.id, answer, token: process.env[RUN_VARIABLE] };
    daemonClient(this.home)("answerApproval", input).catch((error: unknown) => console.error(messageOf(error)));
  }
}

/** A job's events. While it is followed at a terminal, its approvals are put to the person there. */
export async function* followJob(home: Home, id: string, follow: boolean): AsyncGenerator<RunEvent> {
  const prompt = follow && canPrompt() ? new ApprovalPrompt(home, id) : undefined;
  try {
    for await (const event of new JobRecords(home).events(id, follow)) {
      prompt?.observe(event);
      yield event;
    }
  } finally {
    prompt?.close();
  }
}
