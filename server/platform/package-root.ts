import path from "node:path";
import { fileURLToPath } from "node:url";

/** The folder that holds `prisma`, `.next` and `dist`. This file and its bundle in `dist/server` both lie two below it. */
export const packageRoot = path.resolve(path.dirname(fileURLToPath(import.meta.url)), "../..");
