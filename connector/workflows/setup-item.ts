import { messageOf } from "../state/errors";

/** One thing that `workflows setup` sees to. In a dry run, `changed` says what would be. */
export interface SetupItem {
  item: string;
  ok: boolean;
  changed: boolean;
  message: string;
}

export interface Finding {
  message: string;
  /** Present when something has to change. */
  mend?: () => unknown;
}

/** Looks, and mends unless this is a dry run. Whatever either throws fails this item alone. */
export async function seeTo(item: string, dryRun: boolean, look: () => Finding | Promise<Finding>): Promise<SetupItem> {
  try {
    const { message, mend } = await look();
    if (!dryRun) await mend?.();
    return {
      item,
      ok: true,
      changed: mend !== undefined,
      message: dryRun && mend ? `Afterwards: ${message}` : message,
    };
  } catch (error) {
    return { item, ok: false, changed: false, message: messageOf(error) };
  }
}
