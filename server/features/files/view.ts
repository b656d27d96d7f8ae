import type { SharedFile } from "@muster/connector/protocol";
import type { Attachment } from "../../platform/database";

export const fileFields = { id: true, name: true, mediaType: true, size: true } as const;

export type FileRow = Pick<Attachment, keyof typeof fileFields>;

export function sharedFile({ size, ...file }: FileRow): SharedFile {
  return { ...file, size: size ?? 0 };
}
