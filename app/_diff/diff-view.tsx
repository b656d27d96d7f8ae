import type { ChangedFile } from "@muster/connector/protocol";
import clsx from "clsx";
import { useId, useImperativeHandle, useMemo, useRef, useState } from "react";
import type { KeyboardEvent, ReactElement, ReactNode, Ref } from "react";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import { moveCursor } from "./cursor";
import { RowBody, type Annotations } from "./row-body";
import { FileHeader } from "./row-parts";
import { buildRows, type Layout, type Row } from "./rows";

/** So many rows fit under the file's header, which stays at the top. */
const COVERED_ROWS = 3;

export interface DiffHandle {
  showFile(path: string): void;
  focus(): void;
}

interface DiffViewProps {
  files: ChangedFile[];
  layout: Layout;
  annotations: Annotations;
  onFileInView: (path: string) => void;
  ref: Ref<DiffHandle>;
}

export function DiffView({ files, layout, annotations, onFileInView, ref }: DiffViewProps): ReactNode {
  const cursorId = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const [cursorKey, setCursorKey] = useState("0");
  const [pinned, setPinned] = useState<ChangedFile>();
  const rows = useMemo(() => buildRows(files, layout, folded), [files, layout, folded]);
  const cursor = useMemo(
    () =>
      Math.max(
        0,
        rows.findIndex(({ key }) => key === cursorKey),
      ),
    [rows, cursorKey],
  );

  function goTo(index: number, atTop: boolean): void {
    const row = rows[index];
    if (!row) return;
    setCursorKey(row.key);
    const margin = atTop || index >= cursor ? 0 : COVERED_ROWS;
    list.current?.scrollToIndex(Math.max(0, index - margin), { align: atTop ? "start" : "nearest" });
  }

  const focus = (): void => scroller.current?.focus({ preventScroll: true });
  const showFile = (path: string): void =>
    goTo(
      rows.findIndex(({ file }) => file.path === path),
      true,
    );
  useImperativeHandle(ref, () => ({ showFile, focus }));

  function fold({ path }: ChangedFile): void {
    if (pinned?.path === path) showFile(path);
    setFolded(new Set(folded.has(path) ? [...folded].filter((other) => other !== path) : [...folded, path]));
  }

  function onScroll(offset: number): void {
    const file = rows[list.current?.findItemIndex(offset + 1) ?? 0]?.file;
    setPinned(offset > 0 ? file : undefined);
    if (file) onFileInView(file.path);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const [row, { key, shiftKey }] = [rows[cursor], event];
    if (!row || !list.current || event.target !== event.currentTarget) return;
    if (event.metaKey || event.ctrlKey || event.altKey) return;
    const { scrollOffset, viewportSize } = list.current;
    const [top = 0, bottom = 0] = [scrollOffset, scrollOffset + viewportSize].map((y) =>
      list.current?.findItemIndex(y),
    );
    // After a scroll by other means, the keys go on from what is in view.
    const next = moveCursor(rows, cursor < top || cursor > bottom + 1 ? top : cursor, key);
    const line = row.type === "line" ? row.cells.findLast(Boolean) : undefined;
    if (next !== undefined) goTo(next, key === "n" || key === "p");
    else if (key !== "Enter" && key.toLowerCase() !== "c") return;
    else if (line) annotations.add?.(row.file, line, shiftKey);
    else if (row.type === "file") fold(row.file);
    event.preventDefault();
  }

  const header = (file: ChangedFile): ReactNode => (
    <FileHeader file={file} folded={folded.has(file.path)} onFold={() => fold(file)} />
  );

  function draw(row: Row, index: number): ReactElement {
    return (
      <div key={row.key} role="row" aria-rowindex={index + 1} onPointerDown={() => setCursorKey(row.key)}>
        <div
          role="gridcell"
          id={index === cursor ? cursorId : undefined}
          className={clsx(
            row.type === "file" && "-mt-px",
            index === cursor && "outline-accent -outline-offset-2 group-focus-visible/diff:outline-2",
          )}
        >
          {row.type === "file" ? header(row.file) : <RowBody row={row} annotations={annotations} />}
        </div>
      </div>
    );
  }

  return (
    <div
      ref={scroller}
      role="grid"
      aria-label="Diff"
      aria-rowcount={rows.length}
      aria-activedescendant={cursorId}
      tabIndex={0}
      className="group/diff clickable-in-motion isolate min-w-0 flex-1 overflow-y-scroll pb-10 outline-none [overflow-anchor:none]"
      onKeyDown={onKeyDown}
    >
      {pinned && (
        <div role="row" className="sticky -top-px z-10 h-0">
          <div role="gridcell">{header(pinned)}</div>
        </div>
      )}
      <Virtualizer ref={list} scrollRef={scroller} data={rows} itemSize={20} keepMounted={[cursor]} onScroll={onScroll}>
        {draw}
      </Virtualizer>
    </div>
  );
}
