import type { Run } from "../../platform/database";

export type Asked = Pick<Run, "requesterId" | "passedOnBy">;

export const askerFields = { requesterId: true, passedOnBy: true } as const;

/** Everyone who had a say in a run's prompt. An agent's owner can put words in its mouth. */
export function askersOf({ requesterId, passedOnBy }: Asked): string[] {
  return [requesterId, ...passedOnBy];
}

export function isAskedOnlyBy(run: Asked, userId: string): boolean {
  return askersOf(run).every((id) => id === userId);
}
