import { resolve } from "node:path";
import { describeIssues, ServerUrl } from "@muster/connector/protocol";
import envPaths from "env-paths";
import * as z from "zod";
import { StartupError } from "./startup-error";

const PORT_RANGE = "must be a number from 0 to 65535";

const Environment = z.object({
  PORT: z.coerce.number(PORT_RANGE).int(PORT_RANGE).min(0, PORT_RANGE).max(65535, PORT_RANGE).default(3000),
  HOST: z.string().default("127.0.0.1"),
  PUBLIC_URL: ServerUrl.optional(),
  MUSTER_DATA_DIR: z.string().default(envPaths("muster", { suffix: "" }).data),
  MUSTER_SETUP_TOKEN: z.string().optional(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must look like postgres://user:password@host/database")
    .optional(),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["debug", "info", "warn", "error"]))
    .default("info"),
});

export interface Config {
  port: number;
  host: string;
  publicUrl: string | undefined;
  dataDir: string;
  setupToken: string | undefined;
  databaseUrl: string | undefined;
  logLevel: string;
}

export function readConfig(env: Record<string, string | undefined>): Config {
  const given = Object.entries(env).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : []));
  const parsed = Environment.safeParse(Object.fromEntries(given));
  if (!parsed.success) throw new StartupError(`${describeIssues(parsed.error)}. Correct it and start again.`);
  const { data } = parsed;
  return {
    port: data.PORT,
    host: data.HOST,
    publicUrl: data.PUBLIC_URL,
    dataDir: resolve(data.MUSTER_DATA_DIR),
    setupToken: data.MUSTER_SETUP_TOKEN,
    databaseUrl: data.DATABASE_URL,
    logLevel: data.LOG_LEVEL,
  };
}
