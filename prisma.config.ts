import { defineConfig } from "prisma/config";

// Generating the client never runs the schema engine, but Prisma downloads it unless told where one is.
// Migrations are written and checked by scripts/migrations, with the engine's WebAssembly build.
process.env.PRISMA_SCHEMA_ENGINE_BINARY = process.execPath;

export default defineConfig({ schema: "prisma/schema" });
