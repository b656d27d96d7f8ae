import { Prisma } from "./database";
import { AppError } from "./errors";

function isUniqueViolation(error: unknown): boolean {
  return error instanceof Prisma.PrismaClientKnownRequestError && error.code === "P2002";
}

/** Creates a row whose id the caller chose. A repeat gets what `findSame` finds; any other reuse is a conflict. */
export async function createOnce<Row>(create: () => Promise<Row>, findSame: () => Promise<Row | null>): Promise<Row> {
  try {
    return await create();
  } catch (error) {
    if (!isUniqueViolation(error)) throw error;
    const existing = await findSame();
    if (existing) return existing;
    throw new AppError("CONFLICT", "That id was already used for something else. Send a new one.", { cause: error });
  }
}
