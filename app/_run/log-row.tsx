import clsx from "clsx";
import { Brain, Info, TriangleAlert } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { Run } from "../_lib/api";
import type { LogItem } from "../_lib/live/run-log";
import { withoutEscapes } from "../_ui/text/escapes";
import { MarkdownBlock } from "../_ui/text/markdown";
import { Approval } from "./approval";
import { Handover } from "./attempt";
import { CheckResult } from "./check";
import { Plan } from "./plan";
import { ProgressBar } from "./progress";
import { Question } from "./question";
import { Step } from "./step";
import { ToolStep } from "./tool-step";

interface LogRowProps {
  item: LogItem;
  run: Run;
}

/** One item of a run, the same in a thread and on the run's page. */
export const LogRow = memo(function LogRow({ item, run }: LogRowProps): ReactNode {
  const card = item.type === "plan" || ((item.type === "approval" || item.type === "question") && !item.answer);
  return <div className={clsx("min-w-0", item.type === "text" && "py-1", card && "py-1.5")}>{content(item, run)}</div>;
});

function content(item: LogItem, run: Run): ReactNode {
  switch (item.type) {
    case "text":
      return <MarkdownBlock text={item.text} />;
    case "thought":
      return (
        <Step icon={<Brain />} title="Thinking">
          <p className="wrap-anywhere whitespace-pre-wrap text-muted">{withoutEscapes(item.text).trim()}</p>
        </Step>
      );
    case "tool":
      return <ToolStep item={item} working={run.status === "running"} />;
    case "plan":
      return <Plan entries={item.entries} />;
    case "progress":
      return <ProgressBar progress={item} />;
    case "approval":
      return <Approval item={item} run={run} />;
    case "question":
      return <Question item={item} run={run} />;
    case "check":
      return <CheckResult result={item} />;
    case "handover":
      return <Handover item={item} />;
    case "notice":
      return (
        <p className="flex gap-2 py-0.75 wrap-anywhere text-muted [&_svg]:mt-0.75 [&_svg]:size-3.5">
          {item.level === "warning" ? (
            <TriangleAlert role="img" aria-label="Warning" className="text-warn" />
          ) : (
            <Info />
          )}
          {withoutEscapes(item.text)}
        </p>
      );
  }
}
