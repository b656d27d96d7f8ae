import { RunEvent } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import type { AskKind } from "../../platform/database";
import { type Page, wholeList } from "../../platform/page";
import { runsVisibleTo } from "../runs/access";
import { runRefFields, type RunView, runViews } from "../runs/view";
import { membershipIn } from "../workspaces/access";
import { asksFor, openAsks } from "./access";

type Rights = "canApprove" | "canRemember" | "canAnswer";

/** What it takes to answer. An approver may learn this much of a run that is otherwise closed to them. */
export interface AskingRun extends Pick<
  RunView,
  "id" | "status" | "agent" | "device" | "requester" | "thread" | "answeredAskIds" | Rights
> {
  /** Null if the run is closed to the reader. */
  summary: string | null;
}

export interface PendingAsk {
  id: string;
  runId: string;
  createdAt: Date;
  event: RunEvent;
  run: AskingRun;
}

function askingRun(run: RunView, isVisible: boolean): AskingRun {
  const { id, status, agent, device, requester, thread, answeredAskIds, canApprove, canRemember, canAnswer } = run;
  return {
    id,
    status,
    agent,
    device,
    requester,
    thread,
    answeredAskIds,
    canApprove,
    canRemember,
    canAnswer,
    summary: isVisible ? run.summary : null,
  };
}

export async function listPending(ctx: Context, kind: AskKind, workspace: string): Promise<Page<PendingAsk>> {
  const { db, actor } = ctx;
  const { workspaceId } = await membershipIn(ctx, workspace);
  const asks = await db.ask.findMany({
    where: { ...openAsks(), run: { workspaceId, status: { in: ["waiting", "lost"] } }, AND: asksFor(actor, kind) },
    select: { id: true, runId: true, createdAt: true, event: true, run: { select: runRefFields(actor) } },
    orderBy: { createdAt: "asc" },
  });
  if (asks.length === 0) return wholeList([]);
  const views = await runViews(
    ctx,
    asks.map(({ run }) => run),
  );
  const visible = await db.run.findMany({
    where: { id: { in: asks.map(({ runId }) => runId) }, ...runsVisibleTo(actor) },
    select: { id: true },
  });
  const visibleIds = new Set(visible.map(({ id }) => id));
  return wholeList(
    asks.flatMap((ask) => {
      const run = views.get(ask.runId);
      if (!run) return [];
      return { ...ask, event: RunEvent.parse(JSON.parse(ask.event)), run: askingRun(run, visibleIds.has(ask.runId)) };
    }),
  );
}
