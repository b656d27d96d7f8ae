import { MAX_FILES_PER_MESSAGE, type SharedFile } from "@muster/connector/protocol";
import { useState } from "react";
import { v4 as uuid } from "uuid";
import { explain } from "../../../../_lib/errors";
import { toastError } from "../../../../_ui/toast";
import { refusalOf, upload } from "./upload";

export interface Upload {
  key: string;
  file: File;
  stop: AbortController;
  /** From 0 to 1, while it is on its way. */
  progress?: number;
  stored?: SharedFile;
  failure?: string;
}

export interface Uploads {
  all: Upload[];
  stored: SharedFile[];
  add(files: File[]): void;
  remove(upload: Upload): void;
  retry(upload: Upload): void;
  /** Sends all of them, where they did not go at once. */
  sendAll(): Promise<SharedFile[]>;
  clear(): void;
}

/** The files of a message that is being written. They cannot go `atOnce` to a thread that does not exist yet. */
export function useUploads(threadId: string, { atOnce }: { atOnce: boolean }): Uploads {
  const [all, setAll] = useState<Upload[]>([]);

  async function send({ key, file, stop }: Upload): Promise<SharedFile> {
    const show = (state: Partial<Upload>): void =>
      setAll((now) => now.map((other) => (other.key === key ? { key, file, stop, ...state } : other)));
    show({ progress: 0 });
    try {
      const stored = await upload(threadId, file, stop.signal, (progress) => show({ progress }));
      show({ stored });
      return stored;
    } catch (error) {
      show({ failure: explain(error) });
      throw error;
    }
  }

  /** A failure is shown beside its file. */
  const start = (one: Upload): void => void send(one).catch(() => undefined);

  return {
    all,
    stored: all.flatMap(({ stored }) => stored ?? []),
    add(files) {
      const room = MAX_FILES_PER_MESSAGE - all.length;
      if (files.length > room) toastError(`A message takes ${MAX_FILES_PER_MESSAGE} files. Send the rest in another.`);
      const added = files
        .slice(0, room)
        .map((file) => ({ key: uuid(), file, stop: new AbortController(), failure: refusalOf(file) }));
      setAll((now) => [...now, ...added]);
      if (atOnce) added.filter(({ failure }) => !failure).forEach(start);
    },
    remove({ key, stop }) {
      stop.abort();
      setAll((now) => now.filter((other) => other.key !== key));
    },
    retry: start,
    sendAll: () => Promise.all(all.map(send)),
    clear: () => setAll([]),
  };
}
