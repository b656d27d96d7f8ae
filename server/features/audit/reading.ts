import { clip, RunEvent } from "@muster/connector/protocol";
import { stringify } from "csv-stringify/sync";
import type { Context } from "../../platform/context";
import type { AuditEntry } from "../../platform/database";
import { olderThan, type Page, timeCursor, toPage } from "../../platform/page";
import { runsVisibleTo } from "../runs/access";
import { ADMIN_ROLES, membershipIn } from "../workspaces/access";
import { AUDIT_ACTIONS } from "./actions";
import type { AuditQuery } from "./schema";

const MAX_REQUEST_CHARS = 1000;
const PHRASES = new Map<string, string>(Object.entries(AUDIT_ACTIONS));

export interface AuditView extends Omit<AuditEntry, "workspaceId" | "askId"> {
  /** The action in words, to stand between the actor and the target. */
  phrase: string;
  /** What an approval was for, if the reader may see its run. */
  request: AskedFor | null;
}

interface AskedFor {
  runId: string;
  text: string;
}

async function visibleRequests({ db, actor }: Context, askIds: string[]): Promise<Map<string | null, AskedFor>> {
  if (askIds.length === 0) return new Map();
  const asks = await db.ask.findMany({ where: { id: { in: askIds }, run: runsVisibleTo(actor) } });
  return new Map(
    asks.map(({ id, runId, event: json }) => {
      const event = RunEvent.parse(JSON.parse(json));
      const text = event.type === "approval" ? (event.call.command ?? event.call.title) : "";
      return [id, { runId, text: clip(text.trim(), MAX_REQUEST_CHARS) }];
    }),
  );
}

export async function listAudit(ctx: Context, query: AuditQuery): Promise<Page<AuditView>> {
  const { subject, actorId, since, until, cursor, limit } = query;
  const { workspaceId } = await membershipIn(ctx, query.workspace, ADMIN_ROLES);
  const entries = await ctx.db.auditEntry.findMany({
    where: {
      workspaceId,
      actorId,
      action: { startsWith: subject && `${subject}.` },
      createdAt: { gte: since, lt: until },
      AND: olderThan("createdAt", cursor),
    },
    omit: { workspaceId: true },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  const requests = await visibleRequests(
    ctx,
    entries.flatMap(({ askId }) => askId ?? []),
  );
  const views = entries.map(({ askId, ...entry }) => ({
    ...entry,
    phrase: PHRASES.get(entry.action) ?? entry.action,
    request: requests.get(askId) ?? null,
  }));
  return toPage(views, limit, ({ createdAt, id }) => timeCursor(createdAt, id));
}

const COLUMNS = ["time", "action", "actor", "actor_id", "token", "target", "detail", "request", "run_id"];

/** One page of the log. The pages joined in order are the file. */
export async function exportAudit(
  ctx: Context,
  query: AuditQuery,
): Promise<{ csv: string; nextCursor: string | null }> {
  const { items, nextCursor } = await listAudit(ctx, query);
  const rows = items.map(({ createdAt, action, actorName, actorId, tokenName, target, detail, request }) => [
    ...[createdAt.toISOString(), action, actorName, actorId, tokenName],
    ...[target, detail, request?.text, request?.runId],
  ]);
  const isFirst = !query.cursor;
  // Without the byte order mark, Excel reads the file in a legacy encoding.
  const csv = stringify(rows, { columns: COLUMNS, header: isFirst, bom: isFirst, quoted: true, escape_formulas: true });
  return { csv, nextCursor };
}
