import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { AutopilotRegistry } from "../autopilot/registry";
import { findClients } from "../catalog";
import manifest from "../package.json";
import type { FoundClient } from "../protocol";
import type { TidyReport } from "../runner/changes/tidy-report";
import { plainEnvironment } from "../runner/environment";
import type { Log } from "../runner/host";
import type { Journal } from "../runner/journal/journal";
import { Runner } from "../runner/runner";
import { type Config, configFile } from "../state/config";
import { ConnectorError, messageOf } from "../state/errors";
import type { Home } from "../state/home";
import { activePairings } from "../state/pairings";
import { DrivenRegistry } from "./driven/registry";
import { Followers } from "./followers";
import { JobIntake } from "./job-intake";
import { Link } from "./link";
import type { DaemonStatus, Submission } from "./local/calls";
import { pruneOld, tidyWorktrees } from "./pruning";

const LAST_DELIVERY_MS = 2000;
const DAY_MS = 24 * 3_600_000;

/** The runner, and a link to each workspace that the device is paired with. */
export class Daemon {
  private readonly jobs: JobIntake;
  readonly runner: Runner;
  readonly driven: DrivenRegistry;
  readonly autopilots: AutopilotRegistry;
  readonly followers: Followers;
  private readonly links = new Map<string, Link>();
  private config: Config;
  private clients: FoundClient[] = [];
  private discovery: Promise<FoundClient[]> | undefined;

  constructor(
    private readonly home: Home,
    private readonly log: Log,
  ) {
    this.config = configFile(home).read();
    this.runner = new Runner(home, {
      config: () => this.config,
      secrets: () => [...this.links.values()].map((link) => link.pairing.credential).concat(this.autopilots.secrets),
      log,
      onJournal: (journal) => {
        this.followers.add(journal);
        this.deliver(journal);
      },
    });
    this.followers = new Followers(this.runner);
    this.jobs = new JobIntake(home, this.runner);
    this.driven = new DrivenRegistry(this.runner, this.jobs);
    this.autopilots = new AutopilotRegistry(
      { home, runner: this.runner, config: () => this.config, startWork: (...work) => this.jobs.startWork(...work) },
      { log, announce: () => void this.announce() },
    );
  }

  async start(): Promise<void> {
    await this.runner.sessions.killLeftovers();
    this.openLinks();
    for (const journal of this.runner.journals.recoverAll()) this.deliver(journal);
    this.jobs.open();
    this.autopilots.open();
    void this.discover().then(() => this.announce());

    this.tidy();
    setInterval(() => this.tidy(), DAY_MS).unref();
  }

  /** With `discover`, also looks for agent CLIs again, and tries servers that turned the device away. */
  async reload(discover = false): Promise<void> {
    const config = configFile(this.home).read();
    if (!isDeepStrictEqual(config, this.config)) this.runner.cooldowns.endAll();
    this.config = config;
    if (discover) {
      for (const link of this.links.values()) link.revive();
      await this.discover();
    }
    const gone = this.openLinks();
    await Promise.all([...gone.map((link) => link.dissolve()), this.runner.refresh(), this.announce()]);
  }

  /** Settings that were edited by hand count for the next job. */
  async submitJob(submission: Submission, hungUp?: AbortSignal): Promise<string> {
    if (!isDeepStrictEqual(configFile(this.home).read(), this.config)) {
      this.reload().catch((error: unknown) => this.log(messageOf(error)));
    }
    const { job, token } = submission;
    // Before the workspace is asked, whose answer would tell an agent which threads the owner is in.
    if (job.threadId && token !== undefined && !this.runner.withToken(token)?.isOwnersScript) {
      throw new ConnectorError("refused", "A job that an agent starts cannot be shown in a thread. Leave that out.");
    }
    if (job.threadId) job.deviceId = await this.pairingWith(job.threadId, job.agent ?? job.client);
    return this.jobs.submit(submission, hungUp);
  }

  async stop(): Promise<void> {
    const links = [...this.links.values()];
    this.jobs.close();
    await Promise.all([this.autopilots.close(), this.runner.close()]);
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
      cooldowns: this.runner.cooldowns.list(),
      runs: this.runner.list().map(({ order, status, queueReason }) => ({
        id: order.id,
        agent: order.agent,
        parentId: order.job?.parentId,
        status,
        queueReason,
      })),
    };
  }

  async releaseConversation(key: string): Promise<null> {
    if (this.runner.list().some(({ order }) => order.thread?.key === key)) {
      throw new ConnectorError("conflict", "The agent is at work in that thread. Wait for it, or stop it there.");
    }
    await this.runner.sessions.closeIdle((_agent, other) => other === key);
    return null;
  }

  tidyWorktrees(idleMs: number): Promise<TidyReport> {
    return tidyWorktrees(this.home, () => this.config, this.runner, idleMs);
  }

  private tidy(): void {
    this.tidyWorktrees(DAY_MS).catch((error: unknown) => this.log(messageOf(error)));
    try {
      pruneOld(this.home);
      this.jobs.keys.prune();
    } catch (error) {
      this.log(`Old files could not be deleted: ${messageOf(error)}`);
    }
  }

  private async pairingWith(threadId: string, agent: string): Promise<string> {
    const links = [...this.links.values()];
    const answers = await Promise.all(links.map((link) => link.mayShowIn(threadId, agent)));
    const link = links[answers.indexOf(true)];
    if (link) return link.pairing.deviceId;
    if (links.length === 0) {
      throw new ConnectorError("usage", "A thread is in a workspace, and this device is not paired.");
    }
    if (answers.includes(undefined)) {
      throw new ConnectorError("unreachable", "The thread's workspace cannot be reached.");
    }
    throw new ConnectorError("not_found", `You can post in no thread ${threadId}. Copy its id from its address.`);
  }

  private async discover(): Promise<void> {
    const search = findClients(plainEnvironment(this.home, this.config));
    this.discovery = search;
    const clients = await search;
    // A search that began later knows better.
    if (search === this.discovery) this.clients = clients;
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
      driven: this.driven,
      autopilots: this.autopilots,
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
    const link = this.links.get(journal.start.deviceId ?? "");
    if (link) link.uplink.add(journal);
    else this.runner.retire(journal).catch((error: unknown) => this.log(messageOf(error)));
  }
}
