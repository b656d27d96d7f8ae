import { describeIssues, isTooDeep, TOO_DEEP } from "@muster/connector/protocol";
import { initTRPC, TRPCError } from "@trpc/server";
import * as z from "zod";
import { requireScope } from "../auth/scopes";
import { type Actor, actorKey, type Services } from "../platform/context";
import { AppError } from "../platform/errors";

export interface RequestContext extends Services {
  /** Who is calling. Looked up once for a batch of calls. */
  identify: () => Promise<Actor | null>;
  address: string;
  origin: string;
}

export const MAX_BODY_BYTES = 1_000_000;
export const MAX_BATCH = 100;

/** What tRPC itself says at those limits names neither them nor a remedy. */
const CLEARER = new Map([
  ["PAYLOAD_TOO_LARGE", `A request may be ${MAX_BODY_BYTES / 1e6} MB. Share anything longer as a file.`],
  ["Batch call exceeds maximum size", `A batch may hold ${MAX_BATCH} calls. Send it in parts.`],
]);

function publicMessage(error: TRPCError): string {
  if (error.code === "INTERNAL_SERVER_ERROR") return "Something went wrong on the server. Its log has the cause.";
  return error.cause instanceof z.ZodError
    ? describeIssues(error.cause)
    : (CLEARER.get(error.message) ?? error.message);
}

/** Who a procedure is for. The middleware below enforces it; this tells the generated reference and client. */
export interface Meta {
  caller: "anyone" | "person" | "admin" | "session" | "device" | "agent";
}

const trpc = initTRPC
  .context<RequestContext>()
  .meta<Meta>()
  .create({
    defaultMeta: { caller: "anyone" },
    isDev: false,
    errorFormatter: ({ shape, error }) => ({ ...shape, message: publicMessage(error) }),
  });

export const router = trpc.router;

const explaining = trpc.procedure.use(async ({ next }) => {
  const result = await next();
  if (!result.ok && result.error.cause instanceof AppError) {
    throw new TRPCError({ code: result.error.cause.code, message: result.error.cause.message });
  }
  return result;
});

export const publicProcedure = explaining.use(async ({ ctx, getRawInput, next }) => {
  const actor = await ctx.identify().catch(() => null);
  await ctx.guards.requests(actor ? actorKey(actor) : ctx.address);
  if (isTooDeep(await getRawInput())) throw new AppError("BAD_REQUEST", TOO_DEEP);
  return next();
});

const CALLER_NEEDED: Record<Actor["type"], string> = {
  person: "Sign in, or send a valid API token as: Authorization: Bearer TOKEN",
  device: "This takes the credential of a paired device.",
  agent: "This takes a device credential with X-Agent-Name and X-Run-Id.",
};

async function identifyAs<Type extends Actor["type"]>(
  ctx: RequestContext,
  type: Type,
): Promise<{ ctx: { actor: Extract<Actor, { type: Type }> } }> {
  const actor = await ctx.identify();
  if (actor?.type !== type) throw new AppError(actor ? "FORBIDDEN" : "UNAUTHORIZED", CALLER_NEEDED[type]);
  return { ctx: { actor: actor as Extract<Actor, { type: Type }> } };
}

export const personProcedure = publicProcedure.meta({ caller: "person" }).use(async ({ ctx, type, next }) => {
  const identified = await identifyAs(ctx, "person");
  requireScope(identified.ctx.actor, type === "query" ? "read" : "write");
  return next(identified);
});

/** For managing people, tokens and the workspace. It checks a token's scope; the service checks the person's role. */
export const adminScopeProcedure = personProcedure.meta({ caller: "admin" }).use(({ ctx, next }) => {
  requireScope(ctx.actor, "admin");
  return next();
});

/** For what concerns the whole account, and so lies beyond any token's workspace. */
export const sessionProcedure = personProcedure.meta({ caller: "session" }).use(({ ctx, next }) => {
  if (ctx.actor.token) throw new AppError("FORBIDDEN", "An API token cannot do this. Sign in with a browser.");
  return next();
});

export const deviceProcedure = publicProcedure
  .meta({ caller: "device" })
  .use(async ({ ctx, next }) => next(await identifyAs(ctx, "device")));
export const agentProcedure = publicProcedure
  .meta({ caller: "agent" })
  .use(async ({ ctx, next }) => next(await identifyAs(ctx, "agent")));
