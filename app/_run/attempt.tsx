import type { RunEventOf } from "@muster/connector/protocol";
import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "../_lib/format";
import type { HandoverItem } from "../_lib/live/run-log";
import { Note } from "../_ui/note";
import { withoutEscapes } from "../_ui/text/escapes";
import { Pane } from "../_ui/text/pane";
import { Step } from "./step";

export function ExactPrompt({ prompt, to }: { prompt: RunEventOf<"prompt">; to?: string }): ReactNode {
  return (
    <Step
      icon={<ScrollText />}
      title={`Exact prompt and context${to ? ` for ${to}` : ""}`}
      aside={plural(prompt.text.length, "character")}
    >
      <Pane>{prompt.text}</Pane>
      <p className="text-xs wrap-anywhere text-muted">
        In <code className="text-soft">{prompt.cwd}</code>
      </p>
    </Step>
  );
}

/** Where one attempt ends and a fallback's begins. */
export function Handover({ item: { from, to, failure, prompt } }: { item: HandoverItem }): ReactNode {
  return (
    <div className="space-y-1 pt-1.5">
      <Note tone="warning">
        <p className="font-medium">
          {from} could not go on, so {to} took over.
        </p>
        <p className="whitespace-pre-line text-soft">{withoutEscapes(failure.message)}</p>
      </Note>
      {prompt && <ExactPrompt prompt={prompt} to={to} />}
    </div>
  );
}
