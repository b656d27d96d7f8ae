import { once } from "node:events";
import { workspaceHandlers } from "../autopilot/handlers";
import type { AutopilotRegistry } from "../autopilot/registry";
import { createResponder, type Dismissal, type FoundClient, HEARTBEAT_MS, Refusal, SERVER_CALLS } from "../protocol";
import type { Log } from "../runner/host";
import type { Runner } from "../runner/runner";
import type { Config } from "../state/config";
import { messageOf } from "../state/errors";
import { Grants } from "../state/grants";
import type { Home } from "../state/home";
import { type ActivePairing, dropPairing } from "../state/pairings";
import { reconcile } from "./assignments";
import { changeCalls } from "./change-calls";
import { Connection } from "./connection";
import type { DrivenRegistry } from "./driven/registry";
import type { LinkStatus } from "./local/calls";
import { profileFor } from "./profile";
import { remoteControl } from "./remote-control";
import { SerialTask } from "./serial-task";
import { Uplink } from "./uplink";

const CONTACT_MS = 5000;

interface LinkHost {
  home: Home;
  runner: Runner;
  driven: DrivenRegistry;
  autopilots: AutopilotRegistry;
  log: Log;
  config: () => Config;
  clients: () => FoundClient[];
  reload: () => Promise<void>;
}

/** The daemon's side of one pairing. */
export class Link {
  readonly uplink: Uplink;
  private readonly connection: Connection;
  private readonly announcing: SerialTask;
  private readonly heartbeat: NodeJS.Timeout;
  private contact: Promise<unknown>;
  private takenNames: string[] = [];
  /** Why the server turned the profile down. */
  private rejection: string | undefined;

  constructor(
    readonly pairing: ActivePairing,
    private readonly host: LinkHost,
  ) {
    const { home, runner, config } = host;
    const onError = (error: unknown): boolean => {
      if (connection.isOnline) this.log(`A request failed: ${messageOf(error)}`);
      return connection.isOnline;
    };
    const controls = {
      ...remoteControl(home, pairing.deviceId, host.reload),
      ...changeCalls(host, pairing.deviceId),
      ...workspaceHandlers(host.autopilots, pairing.deviceId),
    };
    const respond = createResponder(SERVER_CALLS, controls, onError);
    const connection = new Connection(pairing, respond);
    this.connection = connection;
    const uplink = new Uplink({
      send: (slices) => connection.call("append", slices),
      onError,
      onClosed: (journal) => {
        runner.get(journal.start.id)?.stop({ status: "cancelled" });
        runner.retire(journal).catch(onError);
      },
    });
    this.uplink = uplink;
    const reconciling = new SerialTask(() => reconcile({ ...host, pairing, connection, uplink }), onError);
    this.announcing = new SerialTask(async () => {
      const autopilots = host.autopilots.statuses(pairing.deviceId);
      const grants = new Grants(home);
      const revokedGrants = grants.unreported(pairing.deviceId);
      const profile = { ...profileFor(pairing.deviceId, config(), host.clients()), autopilots, revokedGrants };
      try {
        this.takenNames = (await connection.call("announce", profile)).takenNames;
        this.rejection = undefined;
        if (revokedGrants.length > 0) await grants.markReported(revokedGrants);
      } catch (error) {
        if (!(error instanceof Refusal) || error.code !== "BAD_REQUEST") throw error;
        this.rejection = `The server refuses this device's settings: ${error.message}`;
        this.log(this.rejection);
      }
    }, onError);

    this.heartbeat = setInterval(() => void reconciling.request(), HEARTBEAT_MS);
    connection.on("wake", () => void reconciling.request());
    connection.on("connected", () => {
      this.log("Connected.");
      void uplink.flush();
      runner.review();
      void this.announcing.request().then(() => reconciling.request());
    });
    connection.on("offline", (cause) => {
      this.log(`Cannot reach ${pairing.server} (${cause}). Trying again; runs go on meanwhile.`);
    });
    connection.on("dismissed", (dismissal) => void this.onDismissed(dismissal).catch(onError));
    this.contact = this.nextContact();
  }

  get status(): LinkStatus {
    const { connection, takenNames, rejection } = this;
    const online = connection.isOnline && rejection === undefined;
    return { deviceId: this.pairing.deviceId, online, problem: connection.problem ?? rejection, takenNames };
  }

  /** Resolves when the workspace has the device's present profile, or cannot be reached. */
  async announce(): Promise<void> {
    await this.contact;
    await this.announcing.request();
  }

  /** Whether a job of this device may be shown in the thread. Undefined when the workspace cannot be asked. */
  async mayShowIn(threadId: string, agent: string): Promise<boolean | undefined> {
    await this.contact;
    return this.connection.call("mayShowIn", { threadId, agent }).catch((error: unknown) => {
      if (error instanceof Refusal && error.code === "PRECONDITION_FAILED") throw error;
      return undefined;
    });
  }

  /** Tries a server that has turned this device away once more. */
  revive(): void {
    if (!this.connection.reopen()) return;
    this.contact = this.nextContact();
  }

  close(): void {
    clearInterval(this.heartbeat);
    this.connection.close();
  }

  /** For a pairing that is over: nothing of that workspace runs on. */
  async dissolve(): Promise<void> {
    const { runner } = this.host;
    const { deviceId } = this.pairing;
    this.close();
    await runner.stop((run) => run.order.deviceId === deviceId, { status: "cancelled" });
    await runner.sessions.closeIdle((_agent, key) => key.startsWith(deviceId));
    this.uplink.abandon();
  }

  private nextContact(): Promise<unknown> {
    const signal = AbortSignal.timeout(CONTACT_MS);
    const outcomes = ["connected", "offline", "dismissed"].map((event) => once(this.connection, event, { signal }));
    return Promise.any(outcomes).catch(() => undefined);
  }

  private async onDismissed(dismissal: Dismissal): Promise<void> {
    const isFinal = dismissal.reason === "unpaired";
    this.log(isFinal ? `${dismissal.message} No longer trying to connect.` : dismissal.message);
    if (!isFinal) return;
    // The device may be lost, and the browser can no longer stop them.
    const live = this.host.autopilots.boundTo(this.pairing.deviceId).filter(({ isLive }) => isLive);
    await Promise.all(live.map((autopilot) => autopilot.pause(dismissal.message)));
    await this.dissolve();
    await dropPairing(this.host.home, this.pairing.deviceId, { keepNote: true });
    await this.host.reload();
  }

  private log(message: string): void {
    this.host.log(`${this.pairing.workspace.slug}: ${message}`);
  }
}
