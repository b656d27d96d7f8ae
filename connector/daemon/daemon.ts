import { setTimeout as sleep } from "node:timers/promises";
import { findClients } from "../catalog";
import manifest from "../package.json";
import type { FoundClient, HistoryPage } from "../protocol";
import { inheritedEnvironment } from "../runner/environment";
import type { Journal } from "../runner/journal/journal";
import type { HistoryQuery } from "../runner/order";
import { type Log, Runner } from "../runner/runner";
import { type Config, configFile } from "../state/config";
import { ConnectorError } from "../state/errors";
import type { Home } from "../state/home";
import { activePairings } from "../state/pairings";
import { Link } from "./link";
import type { DaemonStatus } from "./local/calls";

const LAST_DELIVERY_MS = 2000;
const TOOL_TIMEOUT_MS = 30_000;

/** The runner, and a link to each workspace that the device is paired with. */
export class Daemon {
  private readonly runner: Runner;
  private readonly links = new Map<string, Link>();
  private config: Config;
  private clients: FoundClient[] = [];
  private discovery: Promise<void> | undefined;

  constructor(
    private readonly home: Home,
    private readonly log: Log,
  ) {
    this.config = configFile(home).read();
    this.runner = new Runner(home, {
      config: () => this.config,
      secrets: () => [...this.links.values()].map((link) => link.pairing.credential),
      log,
      onJournal: (journal) => {
        this.deliver(journal);
      },
    });
  }

  async start(): Promise<void> {
    await this.runner.sessions.killLeftovers();
    this.openLinks();
    for (const journal of this.runner.journals.recoverAll()) this.deliver(journal);
    void this.discover().then(() => this.announce());
  }

  async reload(): Promise<void> {
    this.config = configFile(this.home).read();
    const gone = this.openLinks();
    await Promise.all([...gone.map((link) => link.dissolve()), this.runner.refresh(), this.announce()]);
  }

  /** Looks for agent CLIs, or joins the search that is under way. */
  discover(): Promise<void> {
    return (this.discovery ??= findClients(inheritedEnvironment()).then((clients) => {
      this.clients = clients;
      this.discovery = undefined;
    }));
  }

  async stop(): Promise<void> {
    const links = [...this.links.values()];
    await this.runner.close();
    // What is not delivered now is delivered by the next daemon.
    await Promise.race([
      Promise.all(links.map((link) => link.uplink.flush())),
      sleep(LAST_DELIVERY_MS, null, { ref: false }),
    ]);
    for (const link of links) link.close();
  }

  status(): DaemonStatus {
    return {
      pid: process.pid,
      version: manifest.version,
      links: [...this.links.values()].map((link) => link.status),
      clients: this.clients,
      runs: this.runner.list().map(({ order, status }) => ({ id: order.id, agent: order.agent, status })),
    };
  }

  readHistory(toolToken: string, query: HistoryQuery): Promise<HistoryPage> {
    const thread = this.runner.list().find((run) => run.lease?.toolToken === toolToken)?.order.thread;
    if (!thread) throw new ConnectorError("refused", "The workspace tools work only during a turn in a thread.");
    return thread.readHistory(query, AbortSignal.timeout(TOOL_TIMEOUT_MS));
  }

  private async announce(): Promise<void> {
    await Promise.all([...this.links.values()].map((link) => link.announce()));
  }

  /** Gives every pairing a link. Returns the links whose pairing is gone. */
  private openLinks(): Link[] {
    const { home, runner, log, links } = this;
    const pairings = activePairings(home);
    const gone = [...links.values()].filter(
      (link) => !pairings.some(({ deviceId }) => deviceId === link.pairing.deviceId),
    );
    for (const link of gone) links.delete(link.pairing.deviceId);
    const host = {
      home,
      runner,
      log,
      config: () => this.config,
      clients: () => this.clients,
      reload: () => this.reload(),
    };
    for (const pairing of pairings) {
      if (!links.has(pairing.deviceId)) links.set(pairing.deviceId, new Link(pairing, host));
    }
    return gone;
  }

  private deliver(journal: Journal): void {
    const link = this.links.get(journal.start.deviceId);
    if (link) link.uplink.add(journal);
    else void this.runner.retire(journal);
  }
}
