// What a person once told an agent always to allow never reaches the policy. Each of these finds the file that says so.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseYaml } from "yaml";
import * as z from "zod";
import { readText } from "../platform/files";
import { homeIn } from "../platform/paths";

type Env = Record<string, string>;

function firstThat(says: (text: string) => boolean, files: string[]): string | undefined {
  return files.find((file) => says(readText(file)));
}

export function codex(env: Env): string | undefined {
  const home = env.CODEX_HOME ?? join(homeIn(env), ".codex");
  const folder = join(home, "rules");
  const rules = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".rules")) : [];
  // A rule that names no decision allows.
  const allows = (text: string): boolean =>
    text
      .split(/^\s*prefix_rule\(/m)
      .slice(1)
      .some((rule) => !/decision\s*=\s*["'](prompt|forbidden)/.test(rule));
  return (
    firstThat(
      allows,
      rules.map((name) => join(folder, name)),
    ) ?? firstThat((text) => /^[^#\n]*approval_mode\s*=\s*["']approve/m.test(text), [join(home, "config.toml")])
  );
}

const AlwaysAllows = z.object({ user: z.object({ always_allow: z.array(z.unknown()).min(1) }) });

export function goose(env: Env): string | undefined {
  const usual = join(env.XDG_CONFIG_HOME ?? join(homeIn(env), ".config"), "goose");
  const folder = env.GOOSE_PATH_ROOT ? join(env.GOOSE_PATH_ROOT, "config") : usual;
  return firstThat((text) => AlwaysAllows.safeParse(parseYaml(text)).success, [join(folder, "permission.yaml")]);
}

const Servers = z.object({ mcpServers: z.record(z.string(), z.object({ trust: z.unknown().optional() })) });

export function gemini(env: Env): string | undefined {
  const trusts = (text: string): boolean =>
    Object.values(Servers.safeParse(parseJsonc(text)).data?.mcpServers ?? {}).some(({ trust }) => trust);
  return firstThat(trusts, [join(env.GEMINI_CLI_HOME ?? homeIn(env), ".gemini", "settings.json")]);
}
