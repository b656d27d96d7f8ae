import type { CatalogEntry } from "./entry";

export const gemini: CatalogEntry = {
  type: "gemini",
  title: "Gemini CLI",
  bin: "gemini",
  driver: async (launch, signal) => (await import("../drivers/acp/driver")).startAcp(launch, signal),
  program: async ({ env }) => ({ command: "gemini", args: ["--acp", "--approval-mode", "default"], env }),
};
