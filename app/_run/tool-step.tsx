import type { ToolKind } from "@muster/connector/protocol";
import {
  CircleX,
  FileText,
  Globe,
  ListTodo,
  MessagesSquare,
  Pencil,
  Search,
  SquareTerminal,
  Wrench,
} from "lucide-react";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { formatDuration } from "../_lib/format";
import type { ToolItem } from "../_lib/live/run-log";
import { Spinner } from "../_ui/spinner";
import { withoutEscapes } from "../_ui/text/escapes";
import { Pane } from "../_ui/text/pane";
import { Terminal } from "../_ui/text/terminal";
import { CallDetail } from "./call-detail";
import { Step } from "./step";

const ICONS: Record<ToolKind, LucideIcon> = {
  read: FileText,
  search: Search,
  edit: Pencil,
  execute: SquareTerminal,
  fetch: Globe,
  workspace: MessagesSquare,
  internal: ListTodo,
  other: Wrench,
};

function iconOf({ call, result, denied }: ToolItem, working: boolean): ReactNode {
  const Icon = ICONS[call.kind];
  if (denied) return <Icon />;
  if (result?.ok === false) return <CircleX className="text-bad" />;
  return !result && working ? <Spinner /> : <Icon />;
}

export function ToolStep({ item, working }: { item: ToolItem; working: boolean }): ReactNode {
  const { call, result, at, denied } = item;
  return (
    <Step
      icon={iconOf(item, working)}
      title={<span className="text-soft">{withoutEscapes(call.title)}</span>}
      aside={denied ? "Not run" : result && `${result.ok ? "" : "Failed · "}${formatDuration(result.at - at)}`}
    >
      <CallDetail call={call} />
      {result?.output ? (
        <Pane>
          <Terminal text={result.output} />
        </Pane>
      ) : (
        <p className="text-xs text-muted">{result ? "No output." : "No result."}</p>
      )}
    </Step>
  );
}
