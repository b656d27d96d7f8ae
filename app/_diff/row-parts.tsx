import type { ChangedFile } from "@muster/connector/protocol";
import clsx from "clsx";
import { ChevronDown, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { CopyButton } from "../_ui/copy";
import { Code } from "./code";
import { FileIcon, FilePath, LineCounts } from "./file-label";
import { placeOf, type Line, type Side } from "./patch";

const TINTS = { "+": "bg-added", "-": "bg-removed", " ": "" };
const NUMBER = "w-11 shrink-0 pr-2 text-right max-sm:w-9 max-sm:pr-1";

interface FileHeaderProps {
  file: ChangedFile;
  folded: boolean;
  onFold: () => void;
}

export function FileHeader({ file, folded, onFold }: FileHeaderProps): ReactNode {
  return (
    <div className="flex h-10 items-center gap-2 border-y bg-sunken pr-3 pl-1.5">
      <button
        type="button"
        tabIndex={-1}
        aria-expanded={!folded}
        className="flex h-full min-w-0 items-center gap-2 pl-1.5 font-medium"
        onClick={onFold}
      >
        <ChevronDown className={clsx("size-3.5! text-muted", folded && "-rotate-90")} />
        <FileIcon status={file.status} />
        {file.oldPath !== undefined && (
          <span className="flex min-w-0 gap-2 font-normal text-muted">
            <FilePath path={file.oldPath} /> →
          </span>
        )}
        <FilePath path={file.path} />
      </button>
      <CopyButton text={file.path} what="path" />
      <span className="flex-1" />
      <LineCounts {...file} />
    </div>
  );
}

interface CellProps {
  line: Line | undefined;
  path: string;
  /** In the split layout, the side that this is. */
  side?: Side;
  marked: boolean;
  onComment?: (line: Line, extend: boolean) => void;
}

export function Cell({ line, path, side, marked, onComment }: CellProps): ReactNode {
  const half = side && "w-1/2 first:border-r";
  if (!line) return <div className={clsx(half, "bg-sunken")} />;
  const numbers = (side ? [side] : (["old", "new"] as const)).map((which) => (
    // A phone has room for one number.
    <span key={which} className={clsx(NUMBER, !side && which !== placeOf(line).side && "max-sm:hidden")}>
      {line[which]}
    </span>
  ));
  const gutter = clsx("relative flex shrink-0 items-start select-none", line.sign === " " ? "text-muted" : "text-soft");
  const { side: placed, line: number } = placeOf(line);

  return (
    <div className={clsx("group flex min-w-0", half ?? "flex-1", marked ? "bg-accent/12" : TINTS[line.sign])}>
      {onComment ? (
        <button
          type="button"
          tabIndex={-1}
          aria-label={`Comment on ${placed === "old" ? "removed " : ""}line ${number}`}
          className={gutter}
          onClick={({ shiftKey }) => onComment(line, shiftKey)}
        >
          {numbers}
          <Plus className="invisible absolute top-0.5 -right-3.5 rounded-sm bg-accent p-px text-white group-hover:visible" />
        </button>
      ) : (
        <span className={gutter}>{numbers}</span>
      )}
      <span className="w-5 shrink-0 text-center text-soft select-none">{line.sign === "-" ? "−" : line.sign}</span>
      <Code line={line} path={path} />
    </div>
  );
}
