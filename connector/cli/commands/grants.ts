import { reloadDaemon } from "../../daemon/launch";
import { exact } from "../../jobs/terminal-text";
import { ConnectorError } from "../../state/errors";
import { Grants } from "../../state/grants";
import type { Invocation } from "../invocation";
import { mark, table } from "../terminal";

const NONE = "No approval is remembered.";

export function list({ home, terminal }: Invocation): void {
  const grants = new Grants(home).list();
  const rows = grants.map(({ id, agent, requester, project, threadId, covers }) =>
    [id.slice(0, 8), agent, requester ?? "you", threadId ? `a thread, in ${project}` : project, covers].map((cell) =>
      exact(cell).replaceAll("\n", " ⏎ "),
    ),
  );
  const text = rows.length > 0 ? table(["Id", "Agent", "For", "In", "Covers"], rows) : NONE;
  terminal.result(
    grants.map(({ key, ...grant }) => grant),
    text,
  );
}

export async function revoke({ home, terminal, args, options }: Invocation<{ all?: boolean }>): Promise<void> {
  const prefix = args[0]?.trim().toLowerCase() ?? "";
  if (Boolean(options.all) === Boolean(prefix)) throw new ConnectorError("usage", "Give either an id or --all.");
  const grants = new Grants(home);
  const ids = grants.list().flatMap(({ id }) => (id.startsWith(prefix) ? id : []));
  if (prefix && ids.length > 1) throw new ConnectorError("usage", `Several begin with ${prefix}. Give more of the id.`);
  if (prefix && ids.length === 0) {
    throw new ConnectorError("not_found", `Nothing is remembered as ${prefix}. See: agent-connector grants list`);
  }
  await grants.revoke(({ id }) => ids.includes(id), { report: true });
  await reloadDaemon(home);
  terminal.result(
    { revoked: ids },
    ids.length > 0 ? `${mark.good} Revoked ${ids.length}. Such calls are asked about again.` : NONE,
  );
}
