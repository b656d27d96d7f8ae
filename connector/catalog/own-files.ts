import { join } from "node:path";

/** Where the agents keep their global skills, hooks, configuration and logins, by default and as `env` moves them. */
export function agentFilesIn(
  home: string,
  env: Record<string, string | null | undefined>,
): Record<"settings" | "credentials" | "notes", string[]> {
  const either = (usual: string, moved: string | null | undefined): string[] => [join(home, usual), moved || []].flat();
  const below = (folders: string[], ...names: string[]): string[] =>
    folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const config = either(".config", env.XDG_CONFIG_HOME);
  const data = either(".local/share", env.XDG_DATA_HOME);
  const claude = either(".claude", env.CLAUDE_CONFIG_DIR);
  const codex = either(".codex", env.CODEX_HOME);
  const gemini = below(either("", env.GEMINI_CLI_HOME), ".gemini");
  const goose = [...below(config, "goose"), ...(env.GOOSE_PATH_ROOT ? [join(env.GOOSE_PATH_ROOT, "config")] : [])];
  const openclaw = [...below(either("", env.OPENCLAW_HOME), ".openclaw"), env.OPENCLAW_STATE_DIR || []].flat();
  const named = [env.OPENCODE_CONFIG, env.OPENCODE_CONFIG_DIR, env.OPENCLAW_CONFIG_PATH, env.AMP_SETTINGS_FILE];
  return {
    settings: [
      ...[claude, codex, gemini, goose, openclaw].flat(),
      ...below(config, "opencode", "amp", "agents"),
      ...below([home], ".agents", ".opencode", ".claude.json", ".aider.conf.yml"),
      ...named.flatMap((path) => path || []),
    ],
    credentials: [
      ...below(claude, ".credentials.json"),
      ...below(codex, "auth.json", ".credentials.json"),
      ...below(gemini, "oauth_creds.json", "mcp-oauth-tokens.json", "gemini-credentials.json", ".env"),
      ...below(goose, "secrets.yaml"),
      ...below(openclaw, "credentials", "agents", "state", ".env"),
      ...below(data, "opencode/auth.json", "opencode/mcp-auth.json", "amp/secrets.json"),
      ...below([home], ".aider/oauth-keys.env"),
    ],
    notes: [...below(claude, "plans", "projects"), ...below(gemini, "tmp"), ...below(openclaw, "workspace/memory")],
  };
}
