import type { ChangedFile } from "@muster/connector/protocol";
import clsx from "clsx";
import { SquareArrowRight, SquareDot, SquareMinus, SquarePlus } from "lucide-react";
import type { ReactNode } from "react";
import { Exact } from "../_ui/text/exact";

const STATUSES = {
  added: { label: "Added", Icon: SquarePlus, look: "text-good" },
  modified: { label: "Modified", Icon: SquareDot, look: "text-warn" },
  deleted: { label: "Deleted", Icon: SquareMinus, look: "text-bad" },
  renamed: { label: "Renamed", Icon: SquareArrowRight, look: "text-accent-ink" },
};

export function FileIcon({ status }: Pick<ChangedFile, "status">): ReactNode {
  const { label, Icon, look } = STATUSES[status];
  return <Icon role="img" aria-label={label} className={clsx("size-3.5!", look)} />;
}

export function splitPath(path: string): { folder: string; name: string } {
  const cut = path.lastIndexOf("/") + 1;
  return { folder: path.slice(0, cut), name: path.slice(cut) };
}

/** On one line. Where room is short, the folder gives way before the name. */
export function FilePath({ path }: { path: string }): ReactNode {
  const { folder, name } = splitPath(path.replaceAll("\n", "␤"));
  return (
    <span title={path} className="flex min-w-0 whitespace-pre">
      <span className="truncate text-muted">
        <Exact text={folder} />
      </span>
      <span className="max-w-full shrink-0 truncate">
        <Exact text={name} />
      </span>
    </span>
  );
}

export function LineCounts({ additions, deletions }: Pick<ChangedFile, "additions" | "deletions">): ReactNode {
  return (
    <span className="flex shrink-0 gap-1.5 font-mono text-xs font-normal">
      {additions > 0 && <span className="text-good">+{additions.toLocaleString("en")}</span>}
      {deletions > 0 && <span className="text-bad">−{deletions.toLocaleString("en")}</span>}
    </span>
  );
}

export function FileLine({ file }: { file: ChangedFile }): ReactNode {
  return (
    <>
      <FileIcon status={file.status} />
      <FilePath path={file.path} />
      <span className="flex-1" />
      <LineCounts {...file} />
    </>
  );
}
