import * as z from "zod";
import { Id, InWorkspace, Limit, TimeCursor } from "../../trpc/inputs";

const Moment = z.iso.datetime({ offset: true });

export const AuditQuery = InWorkspace.extend({
  subject: z
    .enum(["account", "member", "token", "device", "agent", "approval", "change", "trigger", "autopilot", "workspace"])
    .optional(),
  actorId: Id.optional(),
  since: Moment.optional(),
  until: Moment.optional(),
  cursor: TimeCursor.nullish(),
  limit: Limit.default(100),
});
export type AuditQuery = z.infer<typeof AuditQuery>;
