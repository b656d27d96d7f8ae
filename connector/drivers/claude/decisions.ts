import * as z from "zod";
import type { Answer } from "../../protocol";
import type { Turn } from "../session";
import type { ControlRequest, ToolUse } from "./messages";

export type Decision = { behavior: "allow"; updatedInput: ToolUse["input"] } | { behavior: "deny"; message: string };

export const NO_TURN: Decision = { behavior: "deny", message: "Nobody is here to allow this. Wait for a request." };

export function fromAnswer({ decision, note }: Answer, input: ToolUse["input"]): Decision {
  return decision === "allow"
    ? { behavior: "allow", updatedInput: input }
    : refusal("This call was not allowed.", note);
}

/** The hook and the permission prompt take the same decision in different shapes. */
export function responseTo({ subtype }: ControlRequest, decision: Decision): object {
  if (subtype === "can_use_tool") return decision;
  const detail =
    decision.behavior === "allow"
      ? { updatedInput: decision.updatedInput }
      : { permissionDecisionReason: decision.message };
  return { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: decision.behavior, ...detail } };
}

const Questions = z.array(
  z.object({
    question: z.string(),
    options: z.array(z.object({ label: z.string(), description: z.string().optional() })).default([]),
    multiSelect: z.boolean().default(false),
  }),
);

async function askQuestions(turn: Turn, input: ToolUse["input"]): Promise<Decision> {
  const questions = Questions.min(1).parse(input.questions);
  const { decision, replies, note } = await turn.ask({
    questions: questions.map(({ question, options, multiSelect }) => ({
      text: question,
      options,
      multiple: multiSelect,
    })),
  });
  if (decision === "deny") return refusal("The questions were left unanswered.", note);
  const answers = Object.fromEntries(
    questions.map(({ question }, index) => [question, replies?.[index]?.join(", ") ?? ""]),
  );
  return { behavior: "allow", updatedInput: { ...input, answers } };
}

const APPROVE = "Approve the plan";
const REVISE = "Keep planning";

async function confirmPlan(turn: Turn, input: ToolUse["input"]): Promise<Decision> {
  const body = z.string().optional().parse(input.plan);
  const { decision, replies, note } = await turn.ask({
    body,
    questions: [
      { text: "Go ahead with this plan?", options: [{ label: APPROVE }, { label: REVISE }], multiple: false },
    ],
  });
  const reply = replies?.[0] ?? [];
  const remarks = [...reply.filter((part) => part !== APPROVE && part !== REVISE), note ?? ""].join("\n").trim();
  if (decision === "deny" || !reply.includes(APPROVE)) return refusal("The plan was not approved.", remarks);
  // An approval has no field for remarks, but the plan that we hand back is the one that the model follows.
  const plan = `${body ?? ""}\n\n## Remarks made on approval\n\n${remarks}`;
  return { behavior: "allow", updatedInput: remarks ? { ...input, plan } : input };
}

/** The tools that only put something to a person. */
export const INQUIRIES = new Map([
  ["AskUserQuestion", askQuestions],
  ["ExitPlanMode", confirmPlan],
]);

export function refusal(message: string, note: string | undefined): Decision {
  return { behavior: "deny", message: note ? `${message} The reason given: ${note}` : message };
}
