// Adds `openclaw muster`, an ACP agent for the connector. OpenClaw's own `acp` command only relays to a gateway, takes
// no MCP server, asks for no file tool, and reports a failed turn as a finished one.
import manifest from "../openclaw.plugin.json";
import { registerAgentPlane } from "./agentplane";
import { current, NO_TIMEOUT_MS } from "./current";
import type { PluginApi } from "./host";

function register(api: PluginApi): void {
  // Outside `openclaw muster` there is no turn, and these change nothing.
  api.on("before_prompt_build", () => current.turn?.hooked());
  api.on("before_tool_call", (event) => current.turn?.permit(event), { timeoutMs: NO_TIMEOUT_MS, priority: 0 });
  api.on("after_tool_call", (event) => current.turn?.finish(event));
  registerAgentPlane(api);
  api.registerCli(
    ({ program }) =>
      program
        .command(manifest.id)
        .requiredOption("--conversations <folder>", "Where conversations are kept")
        .option("--agent <id>", "Which of your OpenClaw agents answers")
        .action(async (options) => (await import("./serve")).serve(api, options)),
    { descriptors: manifest.cliCommands.map((command) => ({ ...command, machineOutput: () => true })) },
  );
}

export default { id: manifest.id, name: manifest.name, register };
