/**
 * The columns, in order. `outsider` owns another workspace. `owner` is a plain member who owns the laptop, `device` is
 * that laptop's bare credential, and `agent` runs on it in the owner's private thread. `other` is an agent of the
 * member's desktop, at work in an open thread.
 */
export const COLUMNS = [
  "anonymous",
  "outsider",
  "viewer",
  "member",
  "admin",
  "owner",
  "device",
  "agent",
  "other",
] as const;
export type Column = (typeof COLUMNS)[number];

/** In all that only the laptop's owner and its agent may read. */
export const OWNERS_SECRET = "classified";
/** In the title and the talk of the member's private thread, where the laptop's shared agent has one run. */
export const MEMBERS_SECRET = "confidential";

/** No answer or error of any row may show a secret to anyone else. The owner's bare device is told what it must run. */
export const MAY_KNOW: Record<string, Column[]> = {
  [OWNERS_SECRET]: ["owner", "agent", "device"],
  [MEMBERS_SECRET]: ["member"],
};
