import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseEnv } from "node:util";
import json5 from "json5";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { readText } from "../platform/files";
import { packageFile } from "../platform/paths";
import { describeIssues } from "../protocol";
import { ConnectorError, messageOf } from "../state/errors";
import { addItem, setValue } from "./json5-edit";
import { type Finding, seeTo, type SetupItem } from "./setup-item";

const Names = z.array(z.string()).default([]);
const Section = z.object({ $include: z.unknown().optional() });

/** The part of `openclaw.json` that matters here. */
const Settings = Section.extend({
  gateway: Section.extend({
    auth: Section.extend({
      mode: z.string().optional(),
      token: z.unknown().optional(),
      password: z.unknown().optional(),
    }).prefault({}),
  }).prefault({}),
  plugins: Section.extend({
    enabled: z.boolean().default(true),
    allow: Names,
    deny: Names,
    load: Section.extend({ paths: Names }).prefault({}),
    entries: z.record(z.string(), z.unknown()).default({}),
  }).prefault({}),
  tools: Section.extend({ allow: Names, alsoAllow: Names, deny: Names }).prefault({}),
});
type Settings = z.infer<typeof Settings>;
type Edit = (text: string) => string;

const Enabled = z.object({ enabled: z.literal(true) });

interface Plan {
  message: string;
  edits: Edit[];
  /** The parts of the file that the edits rely on having seen whole. */
  reads?: { $include?: unknown }[];
}

function listing(names: string[], path: string, name: string): Edit[] {
  return names.includes(name) ? [] : [(text) => addItem(text, path.split("."), name)];
}

function enabling({ plugins }: Settings, id: string): Edit[] {
  if (!plugins.enabled || plugins.deny.includes(id)) {
    throw new ConnectorError("config", `plugins.enabled or plugins.deny shuts out ${id}. Change that, then try again.`);
  }
  const enable: Edit = (text) => setValue(text, ["plugins", "entries", id, "enabled"], true);
  return [
    ...(Enabled.safeParse(plugins.entries[id]).success ? [] : [enable]),
    // Where there is no such list, one would shut out every other plugin.
    ...(plugins.allow.length > 0 ? listing(plugins.allow, "plugins.allow", id) : []),
  ];
}

function tokenPlan({ gateway }: Settings, env: NodeJS.Dict<string>): Plan {
  const { token, password, mode = password === undefined ? "token" : "password" } = gateway.auth;
  const isInFile = typeof token === "string" && !token.includes("${");
  if (mode !== "token" || (token ? !isInFile : env.OPENCLAW_GATEWAY_TOKEN)) {
    // Another token would lock out the gateway's present clients.
    return { message: "The gateway signs in some other way. That stays, and think() does not use it.", edits: [] };
  }
  const create: Edit = (text) => setValue(text, ["gateway", "auth", "token"], randomBytes(24).toString("hex"));
  const edits = token ? [] : [create];
  return { message: "The gateway has a token.", edits, reads: [gateway, gateway.auth] };
}

function pluginPlan(settings: Settings): Plan {
  const { plugins } = settings;
  const loading = listing(plugins.load.paths, "plugins.load.paths", resolve(packageFile("")));
  const edits = [...loading, ...enabling(settings, "muster")];
  return { message: "The muster plugin is enabled.", edits, reads: [plugins, plugins.load, plugins.entries] };
}

function llmTaskPlan(settings: Settings): Plan {
  const { tools, plugins } = settings;
  if (tools.deny.includes("llm-task")) {
    throw new ConnectorError("config", "tools.deny shuts out llm-task. Change that, then try again.");
  }
  // OpenClaw refuses a file that has both lists.
  const list = tools.allow.length > 0 ? "allow" : "alsoAllow";
  const edits = [...enabling(settings, "llm-task"), ...listing(tools[list], `tools.${list}`, "llm-task")];
  return { message: "llm-task is enabled and allowed.", edits, reads: [tools, plugins, plugins.entries] };
}

function read(file: string): { text: string; settings: Settings } {
  try {
    const text = readFileSync(file, "utf8");
    return { text, settings: Settings.parse(json5.parse(text)) };
  } catch (error) {
    const cause = error instanceof z.ZodError ? describeIssues(error) : messageOf(error);
    throw new ConnectorError("config", `${file} cannot be read (${cause}). Mend it, or run: openclaw doctor`);
  }
}

function find(file: string, plan: (settings: Settings) => Plan): Finding {
  const { text, settings } = read(file);
  const { message, edits, reads = [] } = plan(settings);
  if (edits.length === 0) return { message };
  if ([settings, ...reads].some(({ $include }) => $include !== undefined)) {
    const remedy = "Set this by hand, in that file itself.";
    throw new ConnectorError("config", `${file} uses $include, and an edit might override what that holds. ${remedy}`);
  }
  const edited = edits.reduce((current, edit) => edit(current), text);
  return { message, mend: () => writeFileAtomic(file, edited, { mode: 0o600 }) };
}

/** Makes sure of what `think()` needs to use OpenClaw's model, and changes nothing else in its file. */
export async function setUpOpenClaw(file: string, dryRun: boolean): Promise<SetupItem[]> {
  const dotenv = join(dirname(file), ".env");
  const variables = { ...parseEnv(readText(dotenv)), ...process.env };
  return [
    await seeTo("OpenClaw token", dryRun, () => find(file, (settings) => tokenPlan(settings, variables))),
    await seeTo("OpenClaw plugin", dryRun, () => find(file, pluginPlan)),
    await seeTo("OpenClaw llm-task", dryRun, () => find(file, llmTaskPlan)),
  ];
}
