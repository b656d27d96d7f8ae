import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { api } from "../../../../../_lib/api";
import { shortId } from "../../../../../_lib/format";
import { Button } from "../../../../../_ui/button";
import { LazyLink } from "../../../../../_ui/lazy-link";
import { List } from "../../../../../_ui/list";
import { ErrorNote } from "../../../../../_ui/note";
import { Section } from "../../../../../_ui/section";
import { Moment } from "../../../../../_ui/time";
import { useWorkspace } from "../../../_shell/workspace";
import type { Autopilot } from "../queries";

const FIRST_SHOWN = 2;

export function Digests({ autopilot: { id: autopilotId, nextDigestAt } }: { autopilot: Autopilot }): ReactNode {
  const { base } = useWorkspace();
  const { data, error } = useQuery(api.autopilots.digests.queryOptions({ autopilotId }));
  const [all, setAll] = useState(false);
  const digests = data?.items ?? [];
  const shown = all ? digests : digests.slice(0, FIRST_SHOWN);
  return (
    <Section title="Daily digest" lead="It reaches your Inbox at 08:00 by the device's clock, if there were rounds.">
      <ErrorNote error={error} />
      {shown.length > 0 && (
        <List label="Digests">
          {shown.map(({ sentAt, text, commits }) => (
            <li key={sentAt} className="px-4 py-3">
              <p className="flex flex-wrap items-baseline gap-x-2.5 font-medium">
                {sentAt ? <Moment at={sentAt} /> : "So far"}
                {!sentAt && nextDigestAt && (
                  <span className="text-xs font-normal text-muted">
                    Due <Moment at={nextDigestAt} />
                  </span>
                )}
              </p>
              <p className="text-soft">{text}</p>
              {commits.map(({ runId, hash, subject }) => (
                <LazyLink
                  key={runId}
                  href={`${base}/runs/${runId}`}
                  className="flex h-6 items-center gap-2 text-xs hover:underline"
                >
                  <code className="text-muted">{shortId(hash)}</code> <span className="truncate">{subject}</span>
                </LazyLink>
              ))}
            </li>
          ))}
        </List>
      )}
      {shown.length < digests.length && <Button onClick={() => setAll(true)}>Show earlier digests</Button>}
    </Section>
  );
}
