import { Answer, RunEvent } from "@muster/connector/protocol";
import type { Context, Person } from "../../platform/context";
import type { AskKind, Prisma } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { type Page, wholeList } from "../../platform/page";
import { auditApproval } from "../audit/approvals";
import { runsVisibleTo } from "../runs/access";
import { announcedFields, announceRun } from "../runs/announce";
import { runFields, runView, type RunView } from "../runs/view";
import { membershipIn, workspacesOf, WRITER_ROLES } from "../workspaces/access";
import type { Decision, Replies } from "./schema";

/** Approvals are for the agent's owner, whose machine it is; questions are for whoever asked, while they may see the run. */
function asksFor(person: Person, kind: AskKind): Prisma.AskWhereInput {
  const { userId } = person;
  const addressee = kind === "approval" ? { device: { ownerId: userId } } : { requesterId: userId };
  return { kind, run: { ...addressee, workspace: workspacesOf(person, WRITER_ROLES), AND: runsVisibleTo(person) } };
}

export interface PendingAsk {
  id: string;
  runId: string;
  createdAt: Date;
  event: RunEvent;
  run: RunView;
}

export async function listPending(ctx: Context, kind: AskKind, workspace: string): Promise<Page<PendingAsk>> {
  const { workspaceId } = await membershipIn(ctx, workspace);
  const asks = await ctx.db.ask.findMany({
    where: {
      ...{ settledAt: null, answer: null },
      run: { workspaceId, status: { in: ["waiting", "lost"] } },
      AND: asksFor(ctx.actor, kind),
    },
    select: { id: true, runId: true, createdAt: true, event: true, run: { select: runFields(ctx.actor) } },
    orderBy: { createdAt: "asc" },
  });
  return wholeList(
    asks.map((ask) => ({ ...ask, event: RunEvent.parse(JSON.parse(ask.event)), run: runView(ask.run, ctx.actor) })),
  );
}

/** The first answer counts. Sending the same one again is harmless. */
async function answer({ db, bus, actor }: Context, kind: AskKind, id: string, given: Answer): Promise<void> {
  const json = JSON.stringify({ ...given, by: actor.name });
  const where = { id, ...asksFor(actor, kind) };
  await db.$transaction(async (tx) => {
    const open = { ...where, answer: null, settledAt: null };
    const { count } = await tx.ask.updateMany({ where: open, data: { answer: json } });
    if (count > 0 && kind === "approval") await auditApproval(tx, id, given, actor);
  });
  const ask = found(
    await db.ask.findFirst({ where, select: { answer: true, run: { select: announcedFields } } }),
    kind,
  );
  if (ask.answer === null) throw new AppError("CONFLICT", `This ${kind} is no longer open.`);
  if (ask.answer !== json) {
    throw new AppError("CONFLICT", `${Answer.parse(JSON.parse(ask.answer)).by ?? "Someone"} has already answered.`);
  }
  announceRun(bus, ask.run);
}

export function decideApproval(ctx: Context, { approvalId, decision, note }: Decision): Promise<void> {
  return answer(ctx, "approval", approvalId, { decision, note: note === "" ? undefined : note });
}

export async function answerQuestion(ctx: Context, { questionId, replies }: Replies): Promise<void> {
  const ask = await ctx.db.ask.findFirst({ where: { id: questionId, ...asksFor(ctx.actor, "question") } });
  const event = RunEvent.parse(JSON.parse(found(ask, "question").event));
  if (event.type === "question" && event.questions.length !== replies.length) {
    throw new AppError("BAD_REQUEST", `replies: must have one entry per question (${event.questions.length})`);
  }
  await answer(ctx, "question", questionId, { decision: "allow", replies });
}
