import { type CatalogEntry, NO_SCRIPTS } from "./entry";
import { llmOf, llmSettings, withVariables } from "./llm";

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
  enforces: { asks: "most", unasked: "Its documentation tool, and MCP servers that are configured with trust: true." },
  async driver(launch, signal) {
    const { startAcp } = await import("../drivers/acp/driver");
    const { geminiDialect } = await import("../drivers/acp/gemini");
    return startAcp(launch, signal, geminiDialect);
  },
  async program({ env, args = [], stateDir, filesFolder }) {
    const { apiKey, server, model } = llmOf(env);
    const { writePolicies } = await import("./gemini-policy");
    const policy = (await writePolicies(env, stateDir)).join(",");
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
        { GEMINI_API_KEY: apiKey, GOOGLE_GEMINI_BASE_URL: server?.root, GEMINI_MODEL: model },
      ),
    };
  },
};
