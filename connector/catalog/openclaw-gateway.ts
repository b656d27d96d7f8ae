import * as z from "zod";
import { openclawFiles, readConfig } from "./openclaw-config";

/** Stands where a type does, for a `think` that OpenClaw's gateway answers. */
export const LLM_TASK = "llm-task";

const DEFAULT_PORT = 18789;

const WithLlmTask = z.object({
  plugins: z.object({ entries: z.object({ [LLM_TASK]: z.object({ enabled: z.literal(true) }) }) }),
  // A token that refers to a variable is one that only OpenClaw can resolve.
  gateway: z.object({
    port: z.int().optional(),
    auth: z.object({ token: z.string().refine((token) => !token.includes("${")) }),
  }),
});

export interface Gateway {
  url: string;
  token: string;
}

/** The gateway on this machine, if the person's `openclaw.json` has `llm-task` on and holds a token. */
export async function llmTaskGateway(env: Record<string, string>): Promise<Gateway | undefined> {
  const config = await readConfig(openclawFiles(env).own).catch(() => undefined);
  const { port = DEFAULT_PORT, auth } = WithLlmTask.safeParse(config).data?.gateway ?? {};
  return auth && { url: `http://127.0.0.1:${Number(env.OPENCLAW_GATEWAY_PORT) || port}`, token: auth.token };
}
