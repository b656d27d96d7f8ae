import { hostname } from "node:os";
import { ensureDaemon, reloadDaemon } from "../../daemon/launch";
import { daemonClient } from "../../daemon/local/client";
import { pair, previewPairing, ServerRefusal, unpairSelf } from "../../daemon/server-api";
import { repositoryRoot } from "../../git/repository";
import { Service } from "../../install/service";
import { type FoundClient, isLoopback, type PairedDevice, type Pairing, ServerUrl } from "../../protocol";
import { configFile, type ProjectConfig } from "../../state/config";
import { ConnectorError, messageOf } from "../../state/errors";
import { holdsHome } from "../../state/folders";
import type { Home } from "../../state/home";
import { dropPairing, isActive, pairingsFile } from "../../state/pairings";
import { addProject } from "../../state/projects";
import { rememberPath } from "../../state/search-path";
import type { Invocation } from "../invocation";
import { colors, hint, mark } from "../terminal";
import { setUpService } from "./service";

interface PairOptions {
  server: string;
  name?: string;
  allowHttp?: boolean;
  project: boolean;
}

/** An address typed with no scheme gets the safe one, which for this machine is plain HTTP. */
function withScheme(address: string): string {
  if (address.includes("://")) return address;
  const host = address.replace(/(:\d+)?(\/.*)?$/, "");
  return `${isLoopback(host) ? "http" : "https"}://${address}`;
}

function serverAddress({ server, allowHttp }: PairOptions): string {
  const address = ServerUrl.safeParse(withScheme(server.trim())).data;
  if (!address) {
    throw new ConnectorError("usage", `"${server}" is no server address. Write it as https://muster.example.com`);
  }
  const url = new URL(address);
  if (url.protocol === "http:" && !isLoopback(url.hostname) && !allowHttp) {
    throw new ConnectorError(
      "usage",
      `${address} is plain HTTP, so anyone on the network could read this device's credential and send it work. ` +
        "Use HTTPS, or add --allow-http on a network that you trust.",
    );
  }
  return address;
}

/** A new pairing with a workspace replaces the old one. The same owner keeps the agents' connections. */
async function storePairing(home: Home, server: string, paired: PairedDevice): Promise<void> {
  const earlier = await pairingsFile(home).update(({ pairings }) => {
    const same = pairings.find((other) => other.server === server && other.workspace.slug === paired.workspace.slug);
    pairings.push({ ...paired, server });
    return same;
  });
  if (!earlier) return;
  await configFile(home).update(({ agents }) => {
    for (const { workspaces } of agents) {
      const name = workspaces[earlier.deviceId];
      if (name && earlier.owner.email === paired.owner.email) workspaces[paired.deviceId] = name;
    }
  });
  // The server may have forgotten the old device already.
  if (isActive(earlier)) await unpairSelf(earlier).catch(() => undefined);
  await dropPairing(home, earlier.deviceId, { keepNote: false });
}

async function offerProject({ home, terminal }: Invocation): Promise<ProjectConfig | undefined> {
  const root = await repositoryRoot(process.cwd());
  const { projects } = configFile(home).read();
  if (!root || holdsHome(root) || projects.some(({ path }) => path === root)) return undefined;
  if (!(await terminal.ask(`Add ${root} as a project that agents can work in?`, true))) return undefined;
  const project = await addProject(home, root);
  terminal.say(`${mark.good} Added the project ${project.name}.`);
  return project;
}

/** `--yes` does not cover this one: a script that pairs should not also change how the machine starts. */
async function offerService(invocation: Invocation): Promise<void> {
  const { home, terminal, options } = invocation;
  const service = new Service(home);
  if (!service.isAvailable || service.isInstalled) return;
  if (options.yes || !(await terminal.ask("Start the connector whenever you log in?", true))) {
    terminal.say(`To have it start whenever you log in: ${hint("service install")}`);
    return;
  }
  await setUpService(invocation).then(
    () => terminal.say(`${mark.good} It will start whenever you log in.`),
    (error: unknown) => terminal.say(`${mark.warning} ${messageOf(error)}`),
  );
}

function describeClients(clients: FoundClient[]): string[] {
  if (clients.length === 0) {
    return [`${mark.warning} Found no agent CLI on PATH. Install one, as in: ${hint("install claude")}`];
  }
  const names = clients.map(({ title, version }) => [title, version].filter(Boolean).join(" "));
  return [`${mark.good} Found ${names.join(", ")}.`, "", "Go back to the browser to add an agent."];
}

function preview(server: string, code: string): Promise<Pairing> {
  return previewPairing(server, code).catch((error: unknown) => {
    if (error instanceof ServerRefusal && error.serverCode === "BAD_REQUEST") {
      throw new ConnectorError("usage", "That is no pairing code. Copy it from Devices → Connect a device: XXXX-XXXX");
    }
    if (!(error instanceof ConnectorError) || error.code !== "unreachable") throw error;
    throw new ConnectorError("unreachable", `${error.message} To name another, add --server URL.`, { cause: error });
  });
}

export async function pairDevice(invocation: Invocation<PairOptions>): Promise<void> {
  const { home, terminal, args, options } = invocation;
  const server = serverAddress(options);
  const code = args.join("");
  // Before the code is spent, in case one of them is broken.
  configFile(home).read();
  pairingsFile(home).read();

  const { workspace, owner } = await preview(server, code);
  terminal.say(`This pairs the device with the workspace ${colors.bold(workspace.name)} at ${server}.`);
  terminal.say(`${colors.bold(owner.name)} <${owner.email}> will be able to run agents on it, as your user.`);
  await terminal.confirm("Pair this device?");
  const paired = await pair(server, code, options.name ?? hostname());
  await storePairing(home, server, paired);
  await reloadDaemon(home);
  terminal.say(`${mark.good} Paired with ${workspace.name}.`);

  const project = options.project ? await offerProject(invocation) : undefined;
  await rememberPath(home);
  await offerService(invocation);
  await ensureDaemon(home);
  const { clients, links } = await daemonClient(home)("reload", { discover: true });
  const link = links.find(({ deviceId }) => deviceId === paired.deviceId);
  const online = link?.online ?? false;
  terminal.result({ deviceId: paired.deviceId, server, workspace, owner, online, project, clients }, [
    online
      ? `${mark.good} The daemon is running and connected.`
      : `${mark.warning} The daemon cannot connect yet (${link?.problem ?? "no answer"}). A proxy must let WebSockets through.`,
    ...describeClients(clients),
  ]);
}
