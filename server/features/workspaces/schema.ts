import * as z from "zod";
import { Id, InWorkspace } from "../../trpc/inputs";
import { NewAccount } from "../accounts/schema";
import { ROLES } from "./roles";

const Role = z.string().trim().toLowerCase().pipe(z.enum(ROLES));

export const MemberRef = InWorkspace.extend({ userId: Id });
export type MemberRef = z.infer<typeof MemberRef>;

export const RoleChange = MemberRef.extend({ role: Role });
export type RoleChange = z.infer<typeof RoleChange>;

export const NewInvite = InWorkspace.extend({ role: Role, days: z.int().min(1).max(30).default(7) });
export type NewInvite = z.infer<typeof NewInvite>;

export const InviteCode = z.object({ code: z.string().trim().max(200) });

export const Acceptance = NewAccount.extend(InviteCode.shape);
export type Acceptance = z.infer<typeof Acceptance>;
