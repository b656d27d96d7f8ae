import { resolve } from "node:path";
import { describeIssues, isLoopback, ServerUrl } from "@muster/connector/protocol";
import envPaths from "env-paths";
import proxyAddr from "proxy-addr";
import * as z from "zod";
import { StartupError } from "./startup-error";

const PORT_RANGE = "must be a number from 0 to 65535";
const A_COUNT = "must be a whole number above 0";
const WHOLE_DAYS = "must be a number of days from 1 to 36500, or unset to keep everything";

const ProviderUrl = z
  .url({ protocol: /^https?$/, error: "must be an address such as https://id.example.com", abort: true })
  .refine((url) => new URL(url).protocol === "https:" || isLoopback(new URL(url).hostname), "must begin with https://")
  .transform((url) => url.replace(/\/+$/, ""));

const TrustedProxies = z.string().transform((list, ctx) => {
  const entries = list.toLowerCase().split(/[\s,]+/);
  try {
    return proxyAddr.compile(entries.filter(Boolean));
  } catch {
    ctx.addIssue("must be addresses or ranges, such as loopback or 10.0.0.0/8, with commas between them");
    return (): boolean => false;
  }
});

/** Each provider takes all of its settings, or none. */
const SETTING_GROUPS = [
  ["GITHUB_CLIENT_ID", "GITHUB_CLIENT_SECRET"],
  ["OIDC_ISSUER", "OIDC_CLIENT_ID", "OIDC_CLIENT_SECRET"],
] as const;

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
  REDIS_URL: z.url({ protocol: /^rediss?$/, error: "must look like redis://host:6379" }).optional(),
  MUSTER_KEEP_EVENTS_DAYS: z.coerce
    .number(WHOLE_DAYS)
    .int(WHOLE_DAYS)
    .min(1, WHOLE_DAYS)
    .max(36_500, WHOLE_DAYS)
    .optional(),
  MUSTER_TRUSTED_PROXIES: TrustedProxies.prefault(""),
  MUSTER_METRICS_TOKEN: z.string().min(16, "must have at least 16 characters").optional(),
  MUSTER_REQUESTS_PER_MINUTE: z.coerce.number(A_COUNT).int(A_COUNT).min(1, A_COUNT).default(30_000),
  MUSTER_ALLOW_INTERNAL_URLS: z.stringbool("must be true or false").default(false),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["debug", "info", "warn", "error"]))
    .default("info"),
  GITHUB_URL: ProviderUrl.default("https://github.com"),
  GITHUB_CLIENT_ID: z.string().default(""),
  GITHUB_CLIENT_SECRET: z.string().default(""),
  OIDC_NAME: z.string().default("single sign-on"),
  OIDC_ISSUER: ProviderUrl.default(""),
  OIDC_CLIENT_ID: z.string().default(""),
  OIDC_CLIENT_SECRET: z.string().default(""),
});

export interface ProviderConfig {
  id: "github" | "oidc";
  name: string;
  issuer: string;
  clientId: string;
  clientSecret: string;
}

function providersOf(data: z.infer<typeof Environment>): ProviderConfig[] {
  for (const group of SETTING_GROUPS) {
    const [given, missing] = [group.find((name) => data[name]), group.find((name) => !data[name])];
    if (given && missing) throw new StartupError(`${given} is set, but ${missing} is not. Set it and start again.`);
  }
  const providers: ProviderConfig[] = [
    {
      id: "github",
      name: "GitHub",
      issuer: `${data.GITHUB_URL}/login/oauth`,
      clientId: data.GITHUB_CLIENT_ID,
      clientSecret: data.GITHUB_CLIENT_SECRET,
    },
    {
      id: "oidc",
      name: data.OIDC_NAME,
      issuer: data.OIDC_ISSUER,
      clientId: data.OIDC_CLIENT_ID,
      clientSecret: data.OIDC_CLIENT_SECRET,
    },
  ];
  return providers.filter(({ clientId }) => clientId);
}

export interface Config {
  port: number;
  host: string;
  publicUrl: string | undefined;
  dataDir: string;
  setupToken: string | undefined;
  databaseUrl: string | undefined;
  /** With it, other servers may use the same database. */
  redisUrl: string | undefined;
  keepEventsDays: number | undefined;
  /** Whether to believe what this address says in X-Forwarded-For. */
  isTrustedProxy: (address: string, hop: number) => boolean;
  metricsToken: string | undefined;
  requestsPerMinute: number;
  /** Webhooks and pushes may go to loopback and private networks. */
  allowInternalUrls: boolean;
  logLevel: string;
  providers: ProviderConfig[];
}

export function readConfig(env: Record<string, string | undefined>): Config {
  const given = Object.entries(env).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : []));
  const parsed = Environment.safeParse(Object.fromEntries(given));
  if (!parsed.success) throw new StartupError(`${describeIssues(parsed.error)}. Correct it and start again.`);
  const { data } = parsed;
  if (data.REDIS_URL && !data.DATABASE_URL) {
    throw new StartupError("REDIS_URL is for servers that share a Postgres. Set DATABASE_URL too, or unset REDIS_URL.");
  }
  return {
    port: data.PORT,
    host: data.HOST,
    publicUrl: data.PUBLIC_URL,
    dataDir: resolve(data.MUSTER_DATA_DIR),
    setupToken: data.MUSTER_SETUP_TOKEN,
    databaseUrl: data.DATABASE_URL,
    redisUrl: data.REDIS_URL,
    keepEventsDays: data.MUSTER_KEEP_EVENTS_DAYS,
    isTrustedProxy: data.MUSTER_TRUSTED_PROXIES,
    metricsToken: data.MUSTER_METRICS_TOKEN,
    requestsPerMinute: data.MUSTER_REQUESTS_PER_MINUTE,
    allowInternalUrls: data.MUSTER_ALLOW_INTERNAL_URLS,
    logLevel: data.LOG_LEVEL,
    providers: providersOf(data),
  };
}
