import { client, type Inputs } from "../../../../_lib/api";
import { saveFile } from "../../../../_lib/save-file";
import { sinceOf } from "../../runs/filters";

type AuditQuery = Inputs["audit"]["list"];

export const SUBJECTS = [
  { id: "account", name: "Sign-ins and passwords" },
  { id: "member", name: "Members and invitations" },
  { id: "token", name: "API tokens" },
  { id: "device", name: "Pairing" },
  { id: "agent", name: "Sharing and permissions" },
  { id: "approval", name: "Approvals" },
  { id: "trigger", name: "Schedules and webhooks" },
  { id: "autopilot", name: "Autopilots" },
  { id: "change", name: "Commits and reverts" },
  { id: "workspace", name: "Workspace" },
] as const;

/** What the page's address asks of the log. */
export function toQuery(workspace: string, params: URLSearchParams): AuditQuery {
  return {
    workspace,
    subject: SUBJECTS.find(({ id }) => id === params.get("subject"))?.id,
    actorId: params.get("person") ?? undefined,
    since: sinceOf(params, Date.now()),
  };
}

export async function downloadAudit(query: AuditQuery): Promise<void> {
  const pages: string[] = [];
  let cursor: string | null = null;
  do {
    const page: { csv: string; nextCursor: string | null } = await client.audit.export.query({
      ...query,
      cursor,
      limit: 500,
    });
    pages.push(page.csv);
    cursor = page.nextCursor;
  } while (cursor !== null);
  saveFile(`audit-${query.workspace}.csv`, "text/csv", pages);
}
