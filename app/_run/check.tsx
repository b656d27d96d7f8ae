import type { RunEventOf } from "@muster/connector/protocol";
import { CircleCheck, CircleX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Outputs } from "../_lib/api";
import { shortId } from "../_lib/format";
import { Pane } from "../_ui/text/pane";
import { Terminal } from "../_ui/text/terminal";
import { StatusIcon } from "./status";

export type Check = Outputs["changes"]["get"]["checks"][number];

const UNFINISHED: Partial<Record<Check["status"], string>> = {
  queued: "Checks queued",
  running: "Checks running",
  waiting: "Checks wait for approval",
  lost: "Checks lost their device",
  cancelled: "Checks stopped",
  timed_out: "Checks timed out",
};

/** A result counts only for the tree that it ran on. For any other it gets neither the colour nor the tick. */
export function CheckVerdict({ check: { status, result }, tree }: { check: Check; tree: string }): ReactNode {
  const verdict =
    UNFINISHED[status] ?? (result ? `Checks ${result.exitCode === 0 ? "passed" : "failed"}` : "Checks did not run");
  const elsewhere = result && result.tree !== tree;
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      {elsewhere ? <TriangleAlert className="size-3.5! text-warn" /> : <StatusIcon status={status} />}
      {elsewhere ? <span className="text-warn">{verdict} on another tree, not this one</span> : verdict}
    </span>
  );
}

/** The end of a check's log. */
export function CheckResult({ result }: { result: RunEventOf<"check"> }): ReactNode {
  const { command, exitCode, tree, output } = result;
  return (
    <div className="space-y-1.5 py-1">
      <p className="flex gap-2 [&_svg]:mt-0.75 [&_svg]:size-3.5">
        {exitCode === 0 ? <CircleCheck className="text-good" /> : <CircleX className="text-bad" />}
        <span className="min-w-0 wrap-anywhere text-muted">
          <code className="text-xs text-ink">{command}</code>{" "}
          {exitCode === null ? "was stopped" : `exited with ${exitCode}`}
          {tree && ` on tree ${shortId(tree)}`}
        </span>
      </p>
      {output && (
        <Pane>
          <Terminal text={output} />
        </Pane>
      )}
    </div>
  );
}
