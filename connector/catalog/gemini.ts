import { readText } from "../platform/files";
import { type CatalogEntry, type LaunchSettings, NO_SCRIPTS } from "./entry";
import { llmOf, llmSettings, withVariables } from "./llm";
import { projectFiles } from "./repository";

/** Gemini loads a trusted project's .env, where these would steer Gemini itself, or turn a plain read into any command. */
const STEERING_VARIABLE =
  /^\s*(export\s+)?(GEMINI_(?!API_KEY|MODEL)\w*|(BASH|GIT|LD|DYLD|RIPGREP|GREP|SANDBOX|XDG|CODE_ASSIST)_\w*|GOOGLE_\w*_URL|\w*_PROXY|NODE_(OPTIONS|PATH)|\w*PAGER|LESS\w*|SHELL\w*|BASHOPTS|CDPATH|GLOBIGNORE|POSIXLY_CORRECT|PS4)\s*[=:]/im;

/** Gemini takes all of a project's settings or, from an untrusted one, none, and then starts no MCP server either. */
function hasProjectSettings(place: Pick<LaunchSettings, "cwd" | "env">): boolean {
  const steers = (file: string): boolean => STEERING_VARIABLE.test(readText(file));
  return (
    projectFiles(place, [".gemini/settings.json", ".gemini/.env"]).length > 0 ||
    projectFiles(place, [".env"]).some(steers)
  );
}

export const gemini: CatalogEntry = {
  type: "gemini",
  title: "Gemini CLI",
  description: "Google's coding agent, with a Google account or a Gemini API key.",
  bin: "gemini",
  install: { kind: "npm", package: "@google/gemini-cli", args: NO_SCRIPTS },
  settings: llmSettings("A Gemini API key.", "A server that speaks the Gemini API.", "Such as gemini-2.5-pro."),
  loginHint: "Run `gemini` and sign in, or set LLM_API_KEY.",
  inherits:
    /^(GEMINI_(API_KEY|MODEL|CLI_HOME)|GOOGLE_(API_KEY|APPLICATION_CREDENTIALS|CLOUD_(PROJECT|PROJECT_ID|LOCATION)|GENAI_\w+|(GEMINI|VERTEX)_BASE_URL))$/,
  resumeArgs: (id) => ["--resume", id],
  enforces: {
    asks: "most",
    unasked:
      "Its documentation tool, and MCP servers that are configured with trust: true. In a project with Gemini settings of its own, it has no MCP tools and no GEMINI.md, except under auto with no rules.",
  },
  standingPermits: async (env) => (await import("./standing-permits")).gemini(env),
  hasProjectSettings,
  async driver(launch, signal) {
    const { startAcp } = await import("../drivers/acp/driver");
    const { geminiDialect } = await import("../drivers/acp/gemini");
    return startAcp(launch, signal, geminiDialect);
  },
  async program({ env, args = [], stateDir, filesFolder, cwd, guarded }) {
    const { apiKey, server, model } = llmOf(env);
    const { writePolicies } = await import("./gemini-policy");
    const policy = (await writePolicies(env, stateDir)).join(",");
    const guards = guarded && hasProjectSettings({ cwd, env }) && { GEMINI_CLI_TRUST_WORKSPACE: "false" };
    return {
      command: "gemini",
      // Gemini ignores `--admin-policy` on a machine with system policies, and `--policy` ranks next.
      args: [
        "--acp",
        "--approval-mode=default",
        `--admin-policy=${policy}`,
        `--policy=${policy}`,
        ...(filesFolder ? [`--include-directories=${filesFolder}`] : []),
        ...args,
      ],
      // The owner chose the folder, and in an untrusted one Gemini starts no MCP server. Relaunching costs a process.
      env: withVariables(
        { GEMINI_CLI_TRUST_WORKSPACE: "true", GEMINI_CLI_NO_RELAUNCH: "true", ...env },
        { GEMINI_API_KEY: apiKey, GOOGLE_GEMINI_BASE_URL: server?.root, GEMINI_MODEL: model, ...guards },
      ),
    };
  },
};
