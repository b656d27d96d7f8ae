import type { SharedFile } from "@muster/connector/protocol";
import type { Attachment } from "../../platform/database";

export const fileFields = { id: true, name: true, mediaType: true, size: true } as const;

export function sharedFile({ size, ...file }: Pick<Attachment, keyof typeof fileFields>): SharedFile {
  return { ...file, size: size ?? 0 };
}
