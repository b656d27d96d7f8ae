import { API_TOKEN_PREFIX } from "../../auth/actors";
import type { Context } from "../../platform/context";
import type { ApiToken, Tx } from "../../platform/database";
import { AppError } from "../../platform/errors";
import { type Page, wholeList } from "../../platform/page";
import { hashSecret, newSecret } from "../../platform/secrets";

export async function issueToken(db: Tx, userId: string, name: string): Promise<{ id: string; token: string }> {
  const token = newSecret(API_TOKEN_PREFIX);
  const { id } = await db.apiToken.create({ data: { userId, name, secretHash: hashSecret(token) } });
  return { id, token };
}

export async function listTokens({ db, actor }: Context): Promise<Page<Omit<ApiToken, "secretHash" | "userId">>> {
  return wholeList(
    await db.apiToken.findMany({
      where: { userId: actor.userId },
      omit: { secretHash: true, userId: true },
      orderBy: { createdAt: "desc" },
    }),
  );
}

export async function revokeToken({ db, bus, actor }: Context, tokenId: string): Promise<void> {
  const { count } = await db.apiToken.deleteMany({ where: { id: tokenId, userId: actor.userId } });
  if (count === 0) throw new AppError("NOT_FOUND", "No such token.");
  bus.revokeCredential(tokenId);
}
