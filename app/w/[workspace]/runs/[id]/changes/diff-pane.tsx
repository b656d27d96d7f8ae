import type { Diff } from "@muster/connector/protocol";
import { Columns2, ListTree, Rows2 } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useEffect, useRef, useState, useSyncExternalStore, type ReactNode } from "react";
import { DiffView, type DiffHandle } from "../../../../../_diff/diff-view";
import { LineCounts } from "../../../../../_diff/file-label";
import { FileList } from "../../../../../_diff/file-list";
import { plural } from "../../../../../_lib/format";
import { store, useStored } from "../../../../../_lib/stored";
import { IconButton } from "../../../../../_ui/button";
import { Dialog } from "../../../../../_ui/dialog";
import { showFilters } from "../../../../../_ui/filter";
import { Segmented } from "../../../../../_ui/segmented";
import type { Drafts } from "./drafts";
import { useAnnotations } from "./use-annotations";

const LAYOUT_KEY = "muster:diff-layout";
const LAYOUTS = [
  { id: "unified", name: "Unified", Icon: Rows2 },
  { id: "split", name: "Split", Icon: Columns2 },
] as const;

export const TOOLBAR = "flex h-12 shrink-0 items-center gap-3 border-b px-3 md:px-5";

function onResize(listener: () => void): () => void {
  addEventListener("resize", listener);
  return () => removeEventListener("resize", listener);
}

interface DiffPaneProps {
  runId: string;
  diff: Diff;
  drafts: Drafts;
  canComment: boolean;
  /** The start of the toolbar. */
  children: ReactNode;
}

export function DiffPane({ runId, diff, drafts, canComment, children }: DiffPaneProps): ReactNode {
  const params = useSearchParams();
  const view = useRef<DiffHandle>(null);
  const wide = useSyncExternalStore(onResize, () => matchMedia("(width >= 64rem)").matches);
  const layout = useStored(LAYOUT_KEY) === "split" && wide ? "split" : "unified";
  const [linked] = useState(params.get("file"));
  const [current, setCurrent] = useState(linked ?? diff.files[0]?.path);
  const [choosing, setChoosing] = useState(false);
  const annotations = useAnnotations({ runId, diff, drafts, canComment, onLeave: () => view.current?.focus() });

  useEffect(() => {
    if (linked !== null) view.current?.showFile(linked);
    // So that the keys work at once, unless the reader came here from a control of this page.
    if (document.activeElement === document.body) view.current?.focus();
  }, [linked]);

  function choose(file: string): void {
    showFilters(new URLSearchParams({ ...Object.fromEntries(params), file }));
    setCurrent(file);
    setChoosing(false);
    view.current?.showFile(file);
    view.current?.focus();
  }
  const files = <FileList files={diff.files} current={current} commentsOn={annotations.count} onChoose={choose} />;

  return (
    <>
      <div className={TOOLBAR}>
        {children}
        <p className="ml-auto shrink-0 text-muted max-sm:hidden">{plural(diff.fileCount, "file")}</p>
        <span className="max-sm:ml-auto">
          <LineCounts {...diff} />
        </span>
        {wide ? (
          <Segmented label="Layout" choices={LAYOUTS} value={layout} onChange={(id) => store(LAYOUT_KEY, id)} />
        ) : (
          <IconButton icon={ListTree} label="Changed files" onClick={() => setChoosing(true)} />
        )}
      </div>
      {diff.files.length < diff.fileCount && (
        <p className="border-b px-3 py-2 text-warn md:px-5">
          Only the first {plural(diff.files.length, "file")} can be shown. The rest are on the device.
        </p>
      )}
      <div className="flex min-h-0 flex-1">
        {wide && (
          <div className="flex w-60 shrink-0 flex-col border-r">
            {files}
            <p className="border-t px-4 py-2 text-xs leading-5 text-muted *:font-sans *:font-medium *:text-ink">
              <kbd>J</kbd> <kbd>K</kbd> line · <kbd>N</kbd> <kbd>P</kbd> file
              {canComment && (
                <>
                  {" "}
                  · <kbd>C</kbd> comment
                </>
              )}
            </p>
          </div>
        )}
        <DiffView ref={view} files={diff.files} layout={layout} annotations={annotations} onFileInView={setCurrent} />
      </div>
      {choosing && (
        <Dialog title={`${plural(diff.fileCount, "file")} changed`} onClose={() => setChoosing(false)}>
          <div className="-mx-3 -mb-3 flex h-[55dvh]">{files}</div>
        </Dialog>
      )}
    </>
  );
}
