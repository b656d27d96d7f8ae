import type { ChangedFile } from "@muster/connector/protocol";
import clsx from "clsx";
import { MessageSquare } from "lucide-react";
import { useEffect, useMemo, useRef, useState, type ReactNode } from "react";
import { VList, type VListHandle } from "virtua";
import { Input } from "../_ui/field";
import { Exact } from "../_ui/text/exact";
import { FileIcon, FilePath, LineCounts, splitPath } from "./file-label";

interface FileListProps {
  files: ChangedFile[];
  current: string | undefined;
  commentsOn: (file: ChangedFile) => number;
  onChoose: (path: string) => void;
}

export function FileList({ files, current, commentsOn, onChoose }: FileListProps): ReactNode {
  const [filter, setFilter] = useState("");
  const list = useRef<VListHandle>(null);
  const shown = useMemo(
    () => files.filter(({ path }) => path.toLowerCase().includes(filter.trim().toLowerCase())),
    [files, filter],
  );
  useEffect(() => {
    const index = shown.findIndex(({ path }) => path === current);
    if (index >= 0) list.current?.scrollToIndex(index, { align: "nearest" });
  }, [shown, current]);

  return (
    <nav aria-label="Changed files" className="flex min-h-0 flex-1 flex-col">
      <div className="p-2">
        <Input
          type="search"
          aria-label="Filter files"
          placeholder="Filter files"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.nativeEvent.isComposing || !shown[0]) return;
            event.preventDefault();
            onChoose(shown[0].path);
          }}
        />
      </div>
      {shown.length === 0 && <p className="px-4 py-2 text-muted">No file matches.</p>}
      <VList ref={list} data={shown} className="clickable-in-motion min-h-0 flex-1">
        {(file, index) => {
          const { folder, name } = splitPath(file.path);
          const opensFolder = folder !== splitPath(shown[index - 1]?.path ?? "").folder;
          const comments = commentsOn(file);
          return (
            <div key={file.path} className="px-2">
              {opensFolder && (
                <p title={folder} className="truncate px-2 pt-2 pb-0.5 text-xs text-muted">
                  <Exact text={folder || "/"} />
                </p>
              )}
              <button
                type="button"
                aria-current={file.path === current}
                className={clsx(
                  "flex h-7 w-full items-center gap-2 rounded-md px-2 -outline-offset-2 pointer-coarse:h-10",
                  file.path === current ? "bg-hover font-medium" : "hover:bg-hover",
                )}
                onClick={() => onChoose(file.path)}
              >
                <FileIcon status={file.status} />
                <FilePath path={name} />
                <span className="flex-1" />
                {comments > 0 && (
                  <span className="flex items-center gap-0.5 text-xs text-accent-ink">
                    <MessageSquare role="img" aria-label="Comments" className="size-3!" /> {comments}
                  </span>
                )}
                <LineCounts {...file} />
              </button>
            </div>
          );
        }}
      </VList>
    </nav>
  );
}
