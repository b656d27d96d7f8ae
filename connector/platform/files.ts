import { existsSync, readFileSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** A file's text without its BOM. Empty for anything but a plain file: reading a pipe or a device may never end. */
export function readText(path: string): string {
  return isFile(path) ? new TextDecoder().decode(readFileSync(path)) : "";
}

export function isNotFound(error: unknown): boolean {
  return error instanceof Error && "code" in error && error.code === "ENOENT";
}

/** Deletes a file or a whole folder, if it is there. */
export function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 });
}
