import { ArrowRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Outputs } from "../../../_lib/api";
import { plural } from "../../../_lib/format";
import { List } from "../../../_ui/list";
import { Note } from "../../../_ui/note";
import { Exact } from "../../../_ui/text/exact";
import { useWorkspace } from "../_shell/workspace";

export type Report = Outputs["policy"]["rehearseForAgent"];

const ACTIONS = {
  allow: { name: "Allowed", tint: "text-good" },
  ask: { name: "Asked", tint: "text-warn" },
  deny: { name: "Denied", tint: "text-bad" },
};

function Change({ change }: { change: Report["changes"][number] }): ReactNode {
  const { base } = useWorkspace();
  const { runId, call, from, to, reason, times } = change;
  return (
    <li className="space-y-0.5 px-4 py-2.5">
      <div className="flex items-baseline justify-between gap-x-3 max-sm:flex-col">
        {/* In another tab, or the draft would be lost. */}
        <Link href={`${base}/runs/${runId}`} target="_blank" prefetch={false} className="min-w-0 hover:underline">
          <code className="line-clamp-3 text-xs wrap-anywhere whitespace-pre-wrap">
            <Exact text={call} />
          </code>
        </Link>
        <p className="flex shrink-0 items-center gap-1 text-xs text-muted">
          {ACTIONS[from].name} <ArrowRight role="img" aria-label="becomes" className="size-3" />
          <span className={`font-medium ${ACTIONS[to].tint}`}>{ACTIONS[to].name}</span>
        </p>
      </div>
      <p className="text-xs wrap-anywhere text-muted">
        {times > 1 && `${plural(times, "time")}. `}
        {reason}
      </p>
    </li>
  );
}

export function RehearsalReport({ report }: { report: Report }): ReactNode {
  const { runs, now, draft, changed, changes, offline, complete } = report;
  const calls = now.allow + now.ask + now.deny;
  const unlisted = changes.reduce((rest, { times }) => rest - times, changed);
  return (
    <section aria-label="Rehearsal" className="space-y-3">
      <p role="status">
        {calls === 0
          ? "There are no tool calls from the past week to replay."
          : `Of ${plural(calls, "tool call")} in ${plural(runs, "run")} that you may see, ${changed.toLocaleString("en")} would be decided otherwise.`}
      </p>
      {offline.length > 0 && <Note tone="warning">Offline, and so left out: {offline.join(", ")}.</Note>}
      {!complete && <Note tone="warning">There was too much to replay, so the oldest runs are left out.</Note>}
      {calls > 0 && (
        <dl className="grid grid-cols-3 divide-x rounded-xl border bg-raised shadow-control">
          {(["allow", "ask", "deny"] as const).map((action) => (
            <div key={action} className="px-4 py-2.5">
              <dt className="text-xs text-muted">{ACTIONS[action].name}</dt>
              <dd className="tabular-nums">
                <span className="text-lg font-medium">{draft[action].toLocaleString("en")}</span>{" "}
                <span className="text-xs whitespace-nowrap text-muted">
                  instead of {now[action].toLocaleString("en")}
                </span>
              </dd>
            </div>
          ))}
        </dl>
      )}
      {changes.length > 0 && (
        <List label="Calls that would be decided otherwise">
          {changes.map((change, index) => (
            <Change key={index} change={change} />
          ))}
        </List>
      )}
      {unlisted > 0 && <p className="text-muted">And {plural(unlisted, "older call")}.</p>}
    </section>
  );
}
