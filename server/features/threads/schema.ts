import { line } from "@muster/connector/protocol";
import * as z from "zod";
import { Id, InWorkspace, Limit, NewId, TimeCursor } from "../../trpc/inputs";

export const ThreadRef = z.object({ threadId: Id });

export const NewThread = InWorkspace.extend({ id: NewId, title: line(200), projectId: Id.nullable().default(null) });
export type NewThread = z.infer<typeof NewThread>;

export const ThreadQuery = InWorkspace.extend({ cursor: TimeCursor.nullish(), limit: Limit.default(100) });
export type ThreadQuery = z.infer<typeof ThreadQuery>;

export const ThreadProject = ThreadRef.extend({ projectId: Id.nullable() });
export type ThreadProject = z.infer<typeof ThreadProject>;
