import { setTimeout as sleep } from "node:timers/promises";
import { type Account, type Api, apiClient, createOwner } from "../fixtures/api";
import { freshDataDir } from "../fixtures/data-dir";
import { startPostgres, type TestPostgres } from "../fixtures/postgres";
import { TestServer } from "../fixtures/server";
import { startRedis, type TestService } from "../fixtures/services";
import { Machine } from "./machine";
import { FaultyProxy } from "./proxy";
import { Tab } from "./tab";

/** A cluster is two servers with Postgres and Redis. */
export const DATABASES = ["embedded", "postgres", "cluster"] as const;
export type DatabaseKind = (typeof DATABASES)[number];

const portOf = (url: string): number => Number(new URL(url).port);
const urlOf = ({ port }: FaultyProxy): string => `http://127.0.0.1:${port}`;

/** Servers, their database, two devices and two viewers, with a proxy on every link. */
export class World {
  readonly servers: TestServer[] = [];
  readonly machines: Machine[] = [];
  readonly tabs: Tab[] = [];
  readonly links: Record<"device" | "viewer" | "client" | "database", FaultyProxy[]> = {
    device: [],
    viewer: [],
    client: [],
    database: [],
  };
  postgres: TestPostgres | undefined;
  redis: TestService | undefined;
  dataDir = "";
  /** Aborts when the trial is over, with the reason if that is a broken promise. */
  readonly over = new AbortController();
  private turn = 0;
  private token = "";

  /** Returns the owner, whose calls go through a faulty link. */
  async start(kind: DatabaseKind, program: string): Promise<Account> {
    const env: Record<string, string> = { MUSTER_DATA_DIR: (this.dataDir = await freshDataDir()) };
    if (kind !== "embedded") {
      const url = new URL((this.postgres = await startPostgres()).url);
      url.port = String((await this.link("database", [Number(url.port)])).port);
      env.DATABASE_URL = url.href;
    }
    if (kind === "cluster") env.REDIS_URL = (this.redis = await startRedis()).url;
    const addServer = async (): Promise<number> => this.servers.push(await TestServer.start(env, program));
    await Promise.all(Array.from({ length: kind === "cluster" ? 2 : 1 }, addServer));

    const ports = this.servers.map(({ url }) => portOf(url));
    const owner = await createOwner(urlOf(await this.link("client", ports)));
    this.token = owner.token;
    for (const name of ["one", "two"]) {
      this.machines.push(new Machine(name, await this.link("device", ports)));
      this.tabs.push(new Tab(urlOf(await this.link("viewer", ports.reverse())), owner));
    }
    await Promise.all(this.machines.map((machine) => machine.pair(owner)));
    return owner;
  }

  /** The API of the next server in turn, with no proxy in between. */
  get direct(): Api {
    return apiClient(this.servers[this.turn++ % this.servers.length]?.url ?? "", this.token);
  }

  /** Keeps starting a server, as a service manager would: it refuses to while its database is away. */
  async relaunch(server: TestServer): Promise<void> {
    while (!this.over.signal.aborted) {
      try {
        await server.launch();
        return;
      } catch {
        await sleep(250);
      }
    }
  }

  /** Stops everything in the ordinary way. */
  async stop(): Promise<void> {
    for (const tab of this.tabs) tab.close();
    await Promise.all(this.machines.map((machine) => machine.stop("SIGTERM")));
    for (const link of this.links.database) link.cut();
    await Promise.all(this.servers.map((server) => server.stop()));
    for (const link of Object.values(this.links).flat()) link.close();
    await Promise.all([this.redis?.kill(), this.postgres?.stop()]);
  }

  private async link(kind: keyof World["links"], ports: number[]): Promise<FaultyProxy> {
    const proxy = await FaultyProxy.to(...ports);
    this.links[kind].push(proxy);
    return proxy;
  }
}
