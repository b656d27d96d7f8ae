import { FILES_PATH, MAX_FILE_BYTES, type SharedFile } from "@muster/connector/protocol";

export function formatBytes(bytes: number): string {
  if (bytes < 2 ** 10) return `${bytes} B`;
  return bytes < 2 ** 20 ? `${Math.round(bytes / 2 ** 10)} KB` : `${Number((bytes / 2 ** 20).toFixed(1))} MB`;
}

/** Known without asking the server, which would only say so after the wait. */
export function refusalOf(file: File): string | undefined {
  return file.size > MAX_FILE_BYTES ? `Too large. A file may be at most ${formatBytes(MAX_FILE_BYTES)}.` : undefined;
}

/** What the server answers. Typed and not parsed, like its other answers: Zod is too heavy for this page. */
interface UploadRequest extends XMLHttpRequest {
  readonly response: (SharedFile & { error?: { message: string } }) | null;
}

/** `fetch` cannot report an upload's progress. */
export function upload(
  threadId: string,
  file: File,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<SharedFile> {
  return new Promise((resolve, reject) => {
    const request: UploadRequest = new XMLHttpRequest();
    request.open("POST", `${FILES_PATH}?${new URLSearchParams({ threadId, name: file.name })}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / (total || 1));
    request.onloadend = () => {
      const { status, response } = request;
      if (status === 200 && response) resolve(response);
      else reject(new Error(response?.error?.message ?? "The upload failed. Check your connection, then try again."));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
