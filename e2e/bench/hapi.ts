import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { existsSync, mkdtempSync } from "node:fs";
import { get, type IncomingMessage } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import envPaths from "env-paths";
import { createParser } from "eventsource-parser";
import { execa, type ResultPromise } from "execa";
import * as z from "zod";
import { until } from "../fixtures/api";
import { openSocket } from "../fixtures/plain-device";
import { freePort } from "../fixtures/ports";
import type { Channel, Contender } from "./load";

export const HAPI_VERSION = "0.30.7";
const PACKAGE = `@twsxtd/hapi-${process.platform}-${process.arch}`;
const FOLDER = join(envPaths("muster", { suffix: "" }).cache, "peer", `hapi-${HAPI_VERSION}`);
const PROGRAM = join(FOLDER, "node_modules", PACKAGE, "bin/hapi");

const Page = z.object({
  messages: z.array(z.unknown()),
  page: z.object({ hasMore: z.boolean(), nextBeforeSeq: z.number().nullish(), nextBeforeAt: z.number().nullish() }),
});

/** Not parsed with Zod, whose time would count against HAPI. */
interface Announcement {
  type: string;
  sessionId: string;
  message: { content: { content: { data: { message: string } } } };
}

/** The peer, installed outside the dependency tree, and run on loopback with nothing of this machine's environment. */
export class Hapi implements Contender {
  private readonly home = mkdtempSync(join(tmpdir(), "hapi-"));
  private readonly secret = randomUUID();
  private readonly seen = new EventEmitter<Record<string, [string[]]>>();
  private hub: ResultPromise | undefined;
  private viewer: IncomingMessage | undefined;
  private token = "";
  url = "";
  /** The stream that was opened last. */
  latestSession = "";

  static async start(): Promise<Hapi> {
    if (!existsSync(PROGRAM)) {
      await execa("npm", ["install", "--prefix", FOLDER, "--ignore-scripts", `${PACKAGE}@${HAPI_VERSION}`]);
    }
    const hapi = new Hapi();
    await hapi.launch();
    return hapi;
  }

  get serverPids(): number[] {
    return [this.hub?.pid ?? NaN];
  }

  run(args: string[], env: Record<string, string> = {}): ResultPromise {
    const own = { HOME: this.home, HAPI_HOME: this.home, PATH: this.home, ...env };
    return execa(PROGRAM, args, { env: own, extendEnv: false, cwd: this.home, stdio: "ignore", reject: false });
  }

  async page(session: string, query = "limit=100"): Promise<z.infer<typeof Page>> {
    return Page.parse(await this.call(`/api/sessions/${session}/messages?${query}`, this.token));
  }

  async open(streams: number): Promise<Channel[]> {
    await this.watch();
    return Promise.all(Array.from({ length: streams }, () => this.openChannel()));
  }

  async stop(): Promise<void> {
    this.viewer?.destroy();
    this.hub?.kill();
    await this.hub;
  }

  async launch(): Promise<void> {
    const port = String(await freePort());
    this.url = `http://127.0.0.1:${port}`;
    this.hub = this.run(["hub", "--no-relay"], {
      CLI_API_TOKEN: this.secret,
      HAPI_LISTEN_HOST: "127.0.0.1",
      HAPI_LISTEN_PORT: port,
      HAPI_IOS_PUSH: "off",
      HAPI_ANDROID_PUSH: "off",
    });
    await until(() => fetch(`${this.url}/health`).catch(() => false), { isTimed: true });
  }

  /** A sign-in lasts only so long, so each load gets a new one. */
  private async watch(): Promise<void> {
    const signedIn = await this.call("/api/auth", "", { accessToken: this.secret });
    this.token = z.object({ token: z.string() }).parse(signedIn).token;
    const parser = createParser({
      onEvent: ({ data }) => {
        const { type, sessionId, message } = JSON.parse(data) as Announcement;
        if (type === "connection-changed") this.seen.emit("connected", []);
        if (type === "message-received") this.seen.emit(sessionId, [message.content.content.data.message]);
      },
    });
    this.viewer?.destroy();
    get(`${this.url}/api/events?all=true&token=${this.token}`, (response) => {
      this.viewer = response.setEncoding("utf8").on("data", (chunk: string) => parser.feed(chunk));
    });
    await once(this.seen, "connected");
  }

  private async call(path: string, bearer: string, body?: object): Promise<unknown> {
    const headers = { authorization: `Bearer ${bearer}`, "content-type": "application/json" };
    return (
      await fetch(this.url + path, { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) })
    ).json();
  }

  private async openChannel(): Promise<Channel> {
    const metadata = { path: this.home, host: "bench", flavor: "codex" };
    const created = await this.call("/cli/sessions", this.secret, { tag: randomUUID(), metadata, agentState: null });
    const sid = (this.latestSession = z.object({ session: z.object({ id: z.string() }) }).parse(created).session.id);
    const socket = await openSocket(`${this.url}/cli`, {
      token: this.secret,
      clientType: "session-scoped",
      sessionId: sid,
    });
    return {
      send: (message) =>
        socket.emit("message", {
          sid,
          message: { role: "agent", content: { type: "codex", data: { type: "message", message } } },
        }),
      onSeen: (listener) => this.seen.on(sid, listener),
      close: () => {
        socket.close();
        return this.count(sid);
      },
    };
  }

  private async count(session: string, before = ""): Promise<number> {
    const { messages, page } = await this.page(session, `limit=200${before}`);
    const older = `&beforeSeq=${String(page.nextBeforeSeq)}&beforeAt=${String(page.nextBeforeAt)}`;
    return messages.length + (page.hasMore ? await this.count(session, older) : 0);
  }
}
