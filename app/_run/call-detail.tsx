import type { ToolCall } from "@muster/connector/protocol";
import type { ReactNode } from "react";
import { Exact } from "../_ui/text/exact";
import { Pane } from "../_ui/text/pane";
import { Diff } from "./diff";

interface CallDetailProps {
  call: ToolCall;
  whole?: boolean;
  /** Named beside it, so that an edit within it needs no full path. */
  folder?: string;
}

/** Exactly what a tool was, or would be, called with. */
export function CallDetail({ call, whole, folder }: CallDetailProps): ReactNode {
  const nameOf = (path: string): string =>
    folder && path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path;
  const otherPaths = call.paths.filter((path) => !call.edits?.some((edit) => edit.path === path));
  return (
    <>
      {[call.command, call.input, otherPaths.join("\n")].map(
        (text, index) =>
          text && (
            <Pane key={index} whole={whole}>
              <Exact text={text} />
            </Pane>
          ),
      )}
      {call.edits?.map((edit, index) => (
        <Diff key={index} edit={edit} name={nameOf(edit.path)} />
      ))}
    </>
  );
}
