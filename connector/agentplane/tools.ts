import * as z from "zod";
import type { AgentPlaneToolName } from "../protocol/agentplane";
import { Refusal } from "../protocol/calls";
import { describeIssues } from "../protocol/names";
import type { Plane } from "./plane";
import { rootFor } from "./roots";

const InRoot = z.object({
  root: z.string().trim().optional().describe("The repository. Leave it out for the one that you work in."),
});
const OnTask = InRoot.extend({
  taskId: z
    .string()
    .trim()
    .max(100)
    // With a dash in front, it would be taken for an option.
    .regex(/^[A-Za-z0-9][\w.-]*$/, "must be a task's id, such as 202601021530-AB12CD")
    .describe("The task's id."),
});

export const AGENTPLANE_TOOLS = {
  agentplane_doctor: {
    description: "Checks that AgentPlane is installed, and that the repository's setup is sound.",
    readOnly: true,
    input: InRoot,
    command: "doctor",
  },
  agentplane_task_brief: {
    description: "Gets an AgentPlane task's brief as JSON: its state, blockers and the steps that verify it.",
    readOnly: true,
    input: OnTask,
    command: "task brief ID --json",
  },
  agentplane_next_action: {
    description: "Asks AgentPlane what to do next on a task, as JSON. Use it before you change the repository.",
    readOnly: true,
    input: OnTask,
    command: "task next-action ID --json",
  },
  agentplane_work_resume: {
    description: "Resumes an AgentPlane task: tells in which checkout, and with which command, its work goes on.",
    readOnly: false,
    input: OnTask,
    command: "work resume ID",
  },
} satisfies Record<AgentPlaneToolName, { description: string; readOnly: boolean; input: z.ZodObject; command: string }>;

export function isAgentPlaneTool(name: string): name is AgentPlaneToolName {
  return Object.hasOwn(AGENTPLANE_TOOLS, name);
}

export interface Command {
  args: string[];
  root: string;
  taskId?: string;
}

/** What a tool call comes to. Throws a `Refusal` for bad input or a root that will not do. */
export function commandFor(plane: Plane, name: AgentPlaneToolName, given: unknown): Command {
  const { input, command } = AGENTPLANE_TOOLS[name];
  const parsed = input.safeParse(given ?? {});
  if (!parsed.success) throw new Refusal("usage", describeIssues(parsed.error));
  const { root, taskId }: Partial<z.infer<typeof OnTask>> = parsed.data;
  const args = command.split(" ").map((word) => (word === "ID" && taskId ? taskId : word));
  return { args, taskId, root: rootFor(plane, root) };
}
