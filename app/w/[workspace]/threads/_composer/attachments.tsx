import clsx from "clsx";
import { CircleAlert, Paperclip, RotateCw, X } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import { IconButton } from "../../../../_ui/button";
import { formatBytes, refusalOf } from "./upload";
import type { Uploads } from "./use-uploads";

export function AttachButton({ uploads }: { uploads: Uploads }): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton icon={Paperclip} label="Attach files" onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          uploads.add([...(target.files ?? [])]);
          // Or the same file could not be picked again.
          target.value = "";
        }}
      />
    </>
  );
}

/** Takes files that are dropped anywhere on the page, which the browser would otherwise leave to open them. */
export function DropTarget({ uploads }: { uploads: Uploads }): ReactNode {
  const [over, setOver] = useState(false);
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
    if (event.type === "drop") uploads.add([...event.dataTransfer.files]);
  });
  useEffect(() => {
    const gone = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, (event) => onDrag(event), { signal: gone.signal });
    return () => gone.abort();
  }, []);
  if (!over) return null;
  return (
    <p className="pointer-events-none absolute -inset-px z-10 grid place-items-center rounded-xl border-2 border-dashed border-accent bg-raised font-medium text-accent-ink">
      Drop to attach
    </p>
  );
}

export function UploadList({ uploads }: { uploads: Uploads }): ReactNode {
  if (uploads.all.length === 0) return null;
  return (
    <ul aria-label="Attachments" className="flex max-h-32 flex-wrap gap-1.5 overflow-y-auto px-2.5 pt-1.5">
      {uploads.all.map((upload) => {
        const { key, file, progress, failure } = upload;
        return (
          <li
            key={key}
            className={clsx(
              "flex max-w-full items-center gap-1.5 rounded-lg border pl-2 text-xs [&_svg]:size-3.5",
              failure ? "border-bad/25 bg-bad/5" : "bg-sunken",
            )}
          >
            {failure ? <CircleAlert className="text-bad" /> : <Paperclip className="text-muted" />}
            <span className="max-w-48 min-w-12 truncate font-medium">{file.name}</span>
            {failure && (
              <span role="alert" className="py-1 text-bad">
                {failure}
              </span>
            )}
            {progress !== undefined && (
              <progress aria-label={`Uploading ${file.name}`} value={progress} className="h-2 w-14 accent-accent" />
            )}
            {!failure && progress === undefined && (
              <span className="shrink-0 text-muted">{formatBytes(file.size)}</span>
            )}
            {failure && !refusalOf(file) && (
              <IconButton icon={RotateCw} label={`Upload ${file.name} again`} onClick={() => uploads.retry(upload)} />
            )}
            <IconButton icon={X} label={`Remove ${file.name}`} onClick={() => uploads.remove(upload)} />
          </li>
        );
      })}
    </ul>
  );
}
