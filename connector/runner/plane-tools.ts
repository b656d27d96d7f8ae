import { randomUUID } from "node:crypto";
import { type CommandResult, execute } from "../agentplane/execute";
import type { Plane } from "../agentplane/plane";
import { AGENTPLANE_TOOLS, type Command, commandFor } from "../agentplane/tools";
import type { Turn } from "../drivers/session";
import { decide } from "../policy/decide";
import type { Policy } from "../policy/policy";
import { type AgentPlaneNote, type AgentPlaneToolName, type Answer, clip, type ToolCall } from "../protocol";
import { ConnectorError } from "../state/errors";
import type { Recorder } from "./recorder";

/** An id as AgentPlane makes them, in one of its commands. It is only shown, so a rough match will do. */
const NAMED_TASK = /\b(?:ap|agentplane)\s[^;&|\n]{0,200}?\b(\d{12}-[0-9A-Z]{4,20})\b/;

/** One agent's dealings with AgentPlane in a run: carries out its tools, and keeps the journal told. */
export class PlaneTools {
  private task: string | undefined;

  constructor(
    private readonly plane: Plane,
    private readonly run: Pick<Turn, "permit" | "signal"> & {
      policy: Policy;
      env: Record<string, string>;
      recorder: Recorder;
    },
  ) {
    if (plane.mutationMode !== "off") this.note({});
  }

  /** The run's own gate, watched. */
  readonly permit = async (call: ToolCall): Promise<Answer> => {
    const answer = await this.run.permit(call);
    const { routing } = this.run.policy;
    if (answer.decision === "allow") this.turnTo(NAMED_TASK.exec(call.command ?? "")?.[1]);
    else if (routing && answer.note === routing.refusal) this.note({ blocked: clip(call.title, 300) });
    return answer;
  };

  async useTool(name: AgentPlaneToolName, input: unknown, hungUp?: AbortSignal): Promise<CommandResult> {
    const { env, signal } = this.run;
    const command = commandFor(this.plane, name, input);
    const { decision, note = "" } = await this.consent(name, command);
    if (decision === "deny") throw new ConnectorError("refused", `${name} was denied. ${note}`.trim());
    const result = await execute(this.plane, command, env, hungUp ? AbortSignal.any([signal, hungUp]) : signal);
    if (result.exitCode === 0) this.turnTo(command.taskId);
    return result;
  }

  /** A tool is judged as the command that it runs, so that it is no way round a preset or a rule. */
  private async consent(name: AgentPlaneToolName, { args, root }: Command): Promise<Answer> {
    const words = ["agentplane", ...args];
    const asRead = decide([{ type: "run", words, cwd: root, assigns: false, onlyReads: true }], this.run.policy);
    if (AGENTPLANE_TOOLS[name].readOnly && asRead.action === "allow") return { decision: "allow" };
    const command = words.join(" ");
    return this.run.permit({ id: randomUUID(), kind: "execute", title: command, command, cwd: root, paths: [] });
  }

  private turnTo(task: string | undefined): void {
    if (!task || task === this.task) return;
    this.task = task;
    this.note({ task });
  }

  private note(news: Omit<AgentPlaneNote, "mode">): void {
    this.run.recorder.record({ type: "agentplane", mode: this.plane.mutationMode, ...news });
  }
}
