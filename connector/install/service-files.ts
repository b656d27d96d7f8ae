export interface ServiceSpec {
  name: string;
  program: string[];
  env: Record<string, string>;
}

/** systemd expands `%` everywhere, and `$` in command lines. Its quoting is otherwise C's, which JSON's fits. */
function unitWord(word: string): string {
  return JSON.stringify(word).replaceAll("%", "%%");
}

export function systemdUnit({ program, env }: ServiceSpec): string {
  return [
    "[Unit]",
    "Description=Muster agent connector",
    "",
    "[Service]",
    `ExecStart=${program.map((word) => unitWord(word).replaceAll("$", "$$$$")).join(" ")}`,
    ...Object.entries(env).map((variable) => `Environment=${unitWord(variable.join("="))}`),
    "Restart=on-failure",
    "RestartSec=5",
    // The daemon gets the signal alone, and ends its agents in order.
    "KillMode=mixed",
    "",
    "[Install]",
    "WantedBy=default.target",
    "",
  ].join("\n");
}

export async function launchdAgent({ name, program, env }: ServiceSpec): Promise<string> {
  const { build } = await import("plist");
  return build({
    Label: name,
    ProgramArguments: program,
    EnvironmentVariables: env,
    RunAtLoad: true,
    KeepAlive: { SuccessfulExit: false },
  });
}
