import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { api } from "../../../../_lib/api";
import { buttonClass } from "../../../../_ui/button";
import { useWorkspace } from "../../_shell/workspace";
import { Attempts } from "../../automations/autopilots/attempts";
import { CommitLine, RoundHeading } from "../../automations/autopilots/round";

/** An autopilot's round, as this run left it. */
export function RoundCard({ runId }: { runId: string }): ReactNode {
  const { base } = useWorkspace();
  const round = useQuery(api.autopilots.round.queryOptions({ runId })).data;
  if (!round) return null;
  return (
    <section aria-label="Round" className="my-2 rounded-lg border bg-raised px-3 shadow-control">
      <div className="flex items-start gap-2 py-2.5">
        <RoundHeading round={round} />
        <Link href={`${base}/automations/autopilots/${round.autopilotId}`} className={buttonClass({ size: "small" })}>
          Autopilot
        </Link>
      </div>
      <div className="-mt-1.5 pb-1.5 pl-6 empty:hidden">
        <CommitLine commit={round.commit} />
        {!round.isLatest && <p className="py-1 text-xs text-muted">The round went on in a later run.</p>}
      </div>
      <Attempts attempts={round.attempts} />
    </section>
  );
}
