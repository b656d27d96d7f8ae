import path from "node:path";

/** The folder that holds `prisma`, `.next` and `dist`. This file and its bundle in `dist/server` both lie two below it. */
export const packageRoot = path.resolve(import.meta.dirname, "../..");
