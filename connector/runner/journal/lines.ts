import { fstatSync, readSync } from "node:fs";

const NEWLINE = 10;
const SCAN_BYTES = 1 << 20;
const FIRST_GUESS_BYTES = 4096;

export function readBytes(fd: number, position: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length);
  return buffer.subarray(0, readSync(fd, buffer, 0, length, position));
}

/** Counts up to `limit` whole lines, and gives the offset just past the last of them. */
export function countLines(bytes: Buffer, limit = Infinity): { lines: number; end: number } {
  let lines = 0;
  let end = 0;
  for (let found = bytes.indexOf(NEWLINE); found >= 0 && lines < limit; found = bytes.indexOf(NEWLINE, end)) {
    lines++;
    end = found + 1;
  }
  return { lines, end };
}

/** `countLines` over a whole file, in bounded memory. */
export function scanLines(fd: number, limit = Infinity): { lines: number; end: number } {
  const total = { lines: 0, end: 0 };
  const { size } = fstatSync(fd);
  for (let position = 0; position < size && total.lines < limit; position += SCAN_BYTES) {
    const bytes = readBytes(fd, position, Math.min(SCAN_BYTES, size - position));
    const { lines, end } = countLines(bytes, limit - total.lines);
    total.lines += lines;
    if (lines > 0) total.end = position + end;
  }
  return total;
}

export function firstLine(fd: number): string {
  for (let length = FIRST_GUESS_BYTES; ; length *= 8) {
    const bytes = readBytes(fd, 0, length);
    const { lines, end } = countLines(bytes, 1);
    if (lines > 0 || bytes.length < length) return bytes.toString("utf8", 0, end);
  }
}

/** The last whole line. */
export function lastLine(fd: number): string {
  const { size } = fstatSync(fd);
  for (let length = FIRST_GUESS_BYTES; ; length *= 8) {
    const bytes = readBytes(fd, Math.max(0, size - length), length);
    const whole = bytes.subarray(0, Math.max(0, bytes.lastIndexOf(NEWLINE)));
    const start = whole.lastIndexOf(NEWLINE) + 1;
    if (start > 0 || length >= size) return whole.toString("utf8", start);
  }
}
