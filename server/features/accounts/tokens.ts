import { API_TOKEN_PREFIX } from "../../auth/actors";
import type { Context } from "../../platform/context";
import type { ApiToken, Prisma, TokenScope, Tx } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { type Page, wholeList } from "../../platform/page";
import { hashSecret, newSecret } from "../../platform/secrets";
import { daysFromNow } from "../../platform/time";
import { audit, type AuditActor } from "../audit/record";
import { membershipIn, workspacesOf } from "../workspaces/access";
import { asMember } from "../workspaces/lock";
import { MAX_TOKEN_DAYS, type NewToken } from "./schema";

const DEFAULT_DAYS = 90;

export interface IssuedToken {
  id: string;
  token: string;
  expiresAt: Date;
}

interface Grant {
  workspaceId: string;
  name: string;
  scope?: TokenScope;
  expiresAt?: Date;
  parentId?: string;
}

/** Unless the grant says less, the token can do all that its person can in the workspace, for the longest time. */
export async function issueToken(tx: Tx, actor: AuditActor & { userId: string }, grant: Grant): Promise<IssuedToken> {
  const { workspaceId, name, scope = "admin", expiresAt = daysFromNow(MAX_TOKEN_DAYS) } = grant;
  const token = newSecret(API_TOKEN_PREFIX);
  const { id } = await tx.apiToken.create({
    data: { ...grant, scope, expiresAt, userId: actor.userId, secretHash: hashSecret(token) },
  });
  const detail = `Scope ${scope}, until ${expiresAt.toISOString().slice(0, 10)}`;
  await audit(tx, { workspaceId, actor, action: "token.created", target: name, detail });
  return { id, token, expiresAt };
}

/** Only a token of the highest scope gets here, so what it creates can be no stronger. */
export async function createToken(ctx: Context, { workspace, days, ...grant }: NewToken): Promise<IssuedToken> {
  const { actor } = ctx;
  let expiresAt = daysFromNow(days ?? DEFAULT_DAYS);
  if (actor.token && expiresAt > actor.token.expiresAt) {
    if (days) throw new AppError("FORBIDDEN", "A token cannot create one that outlives it. Ask for fewer days.");
    expiresAt = actor.token.expiresAt;
  }
  const parentId = actor.token && actor.credentialId;
  return asMember(ctx, { workspace }, (tx, { workspaceId }) =>
    issueToken(tx, actor, { ...grant, workspaceId, expiresAt, parentId }),
  );
}

type TokenView = Pick<ApiToken, "id" | "name" | "scope" | "createdAt" | "expiresAt" | "lastUsedAt">;

export async function listTokens(ctx: Context, workspace: string): Promise<Page<TokenView>> {
  const { workspaceId } = await membershipIn(ctx, workspace);
  return wholeList(
    await ctx.db.apiToken.findMany({
      where: { workspaceId, userId: ctx.actor.userId },
      select: { id: true, name: true, scope: true, createdAt: true, expiresAt: true, lastUsedAt: true },
      orderBy: { createdAt: "desc" },
    }),
  );
}

/** Deletes tokens and those that they created. Returns all their ids, whose sockets the caller drops. */
export async function deleteTokens(tx: Tx, where: Prisma.ApiTokenWhereInput, actor: AuditActor): Promise<string[]> {
  const tokens = await tx.apiToken.findMany({ where });
  if (tokens.length === 0) return [];
  const ids = tokens.map(({ id }) => id);
  const descendants = await deleteTokens(tx, { parentId: { in: ids }, id: { notIn: ids } }, actor);
  await tx.apiToken.deleteMany({ where: { id: { in: ids } } });
  for (const { workspaceId, name } of tokens) {
    await audit(tx, { workspaceId, actor, action: "token.revoked", target: name });
  }
  return [...ids, ...descendants];
}

export async function revokeToken({ db, bus, actor }: Context, tokenId: string): Promise<void> {
  const where = { id: tokenId, userId: actor.userId, workspace: workspacesOf(actor) };
  const ids = await db.$transaction((tx) => deleteTokens(tx, where, actor));
  found(ids[0], "token");
  for (const id of ids) bus.revokeCredential(id);
}
