import { FILES_PATH, type SharedFile } from "@muster/connector/protocol";
import { FileDown } from "lucide-react";
import { useState, type ReactNode } from "react";
import { formatBytes } from "../_composer/upload";

/** What the server sends as an image. All else it sends as a download. */
const PREVIEWED = /^image\/(png|jpeg|gif|webp|avif)$/;

export function Files({ files }: { files: SharedFile[] }): ReactNode {
  if (files.length === 0) return null;
  return (
    <ul aria-label="Files" className="flex flex-wrap items-start gap-2 py-1.5">
      {files.map((file) => (
        <li key={file.id} className="max-w-full">
          <FileLink {...file} />
        </li>
      ))}
    </ul>
  );
}

function FileLink({ id, name, mediaType, size }: SharedFile): ReactNode {
  const [broken, setBroken] = useState(false);
  const href = `${FILES_PATH}/${id}`;
  if (PREVIEWED.test(mediaType) && !broken) {
    return (
      <a
        href={href}
        target="_blank"
        rel="noreferrer"
        title={name}
        className="block overflow-hidden rounded-lg border bg-sunken"
      >
        {/* A fixed box, so that nothing moves when it loads. */}
        <img
          src={href}
          alt={name}
          loading="lazy"
          className="h-40 w-60 object-scale-down"
          onError={() => setBroken(true)}
        />
      </a>
    );
  }
  return (
    <a
      href={href}
      download={name}
      className="flex h-9 items-center gap-2 rounded-lg border bg-raised px-2.5 shadow-control hover:bg-sunken"
    >
      <FileDown className="text-muted" />
      <span className="truncate font-medium">{name}</span>
      <span className="shrink-0 text-xs text-muted">{formatBytes(size)}</span>
    </a>
  );
}
