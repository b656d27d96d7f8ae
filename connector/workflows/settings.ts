import * as z from "zod";

/** How `workflows run` hands its options to the script. */
export const SETTINGS_VARIABLE = "MUSTER_WORKFLOW";

export const Settings = z.object({
  fresh: z.boolean().optional(),
  input: z.unknown().optional(),
  workspace: z.string().optional(),
  local: z.boolean().optional(),
});
export type Settings = z.infer<typeof Settings>;

/** The same as they were typed. */
export const Flags = Settings.extend({ input: z.string().optional() });
export type Flags = z.infer<typeof Flags>;
