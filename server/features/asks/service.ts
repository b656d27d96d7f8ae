import { Answer, EXPIRED, type GrantScope, RunEvent } from "@muster/connector/protocol";
import type { Context, Services } from "../../platform/context";
import type { AskKind } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { auditApproval } from "../audit/approvals";
import { announcedFields, announceRun } from "../runs/announce";
import { asksFor, expiryLine, openAsks, UNANSWERED } from "./access";
import type { Decision, Replies } from "./schema";

/** The first answer counts. Sending the same one again is harmless. */
async function answer({ db, bus, actor }: Context, kind: AskKind, id: string, given: Answer): Promise<void> {
  const json = JSON.stringify({ ...given, by: actor.name });
  const where = { id, ...asksFor(actor, kind) };
  await db.$transaction(async (tx) => {
    const { count } = await tx.ask.updateMany({ where: { ...where, ...openAsks() }, data: { answer: json } });
    if (count > 0 && kind === "approval") await auditApproval(tx, id, given, actor);
  });
  const ask = found(
    await db.ask.findFirst({ where, select: { answer: true, run: { select: announcedFields } } }),
    kind,
  );
  if (ask.answer !== json) {
    const by = ask.answer && Answer.parse(JSON.parse(ask.answer)).by;
    throw new AppError("CONFLICT", by ? `${by} has already answered.` : `This ${kind} is no longer open.`);
  }
  announceRun(bus, ask.run);
}

/** A remembered approval is a standing right on the owner's machine, so nobody else can give one. */
async function requireOffered({ db, actor }: Context, id: string, scope: GrantScope): Promise<void> {
  const row = await db.ask.findFirst({
    where: { id, ...asksFor(actor, "approval") },
    select: { event: true, run: { select: { device: { select: { ownerId: true } } } } },
  });
  const ask = found(row, "approval");
  if (ask.run.device.ownerId !== actor.userId) {
    throw new AppError("FORBIDDEN", "Only the agent's owner can have an approval remembered. Allow it once.");
  }
  const event = RunEvent.parse(JSON.parse(ask.event));
  if (event.type === "approval" && event.offer?.scopes.includes(scope)) return;
  throw new AppError("BAD_REQUEST", `remember: this call cannot be remembered for a ${scope}. Allow it once.`);
}

export async function decideApproval(ctx: Context, { approvalId, decision, note, remember }: Decision): Promise<void> {
  if (remember) await requireOffered(ctx, approvalId, remember);
  await answer(ctx, "approval", approvalId, { decision, note: note === "" ? undefined : note, remember });
}

export async function answerQuestion(ctx: Context, { questionId, replies }: Replies): Promise<void> {
  const ask = await ctx.db.ask.findFirst({ where: { id: questionId, ...asksFor(ctx.actor, "question") } });
  const event = RunEvent.parse(JSON.parse(found(ask, "question").event));
  if (event.type === "question" && event.questions.length !== replies.length) {
    throw new AppError("BAD_REQUEST", `replies: must have one entry per question (${event.questions.length})`);
  }
  await answer(ctx, "question", questionId, { decision: "allow", replies });
}

/** A device keeps the same deadline, but cannot say so while it sleeps. */
export async function expireAsks({ db, bus }: Services): Promise<void> {
  const overdue = await db.ask.findMany({
    where: { ...UNANSWERED, createdAt: { lte: expiryLine() }, run: { status: { in: ["waiting", "lost"] } } },
    select: { id: true, kind: true, run: { select: announcedFields } },
  });
  for (const { id, kind, run } of overdue) {
    await db.$transaction(async (tx) => {
      const { count } = await tx.ask.updateMany({
        where: { id, ...UNANSWERED },
        data: { answer: JSON.stringify(EXPIRED) },
      });
      if (count > 0 && kind === "approval") await auditApproval(tx, id, EXPIRED);
    });
    announceRun(bus, run);
  }
}
