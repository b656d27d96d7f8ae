import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { execa } from "execa";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { apiClient, createOwner, invite, newThread, OWNER, until } from "../fixtures/api";
import { startPostgres } from "../fixtures/postgres";
import { TestServer } from "../fixtures/server";
import { authAction } from "../fixtures/session";

const METRICS_TOKEN = "a token for the scraper";
const REQUESTS = 60;

let postgres, server, owner;
const secrets = [OWNER.password, METRICS_TOKEN];

const get = (path, headers) => fetch(server.url + path, { headers });

beforeAll(async () => {
  postgres = await startPostgres();
  server = await TestServer.start({
    DATABASE_URL: postgres.url,
    LOG_LEVEL: "debug",
    MUSTER_TRUSTED_PROXIES: "Loopback, 10.0.0.0/8",
    MUSTER_METRICS_TOKEN: METRICS_TOKEN,
    MUSTER_REQUESTS_PER_MINUTE: String(REQUESTS),
  });
  owner = await createOwner(server.url);
  secrets.push(owner.token, new URL(postgres.url).password);
});

afterAll(async () => {
  await server?.stop();
  await postgres?.stop();
});

test("a page runs only scripts with its own nonce, and the API's answers none", async () => {
  const [page, again] = [await get("/sign-in"), await get("/sign-in")];
  const policy = page.headers.get("content-security-policy");
  const [, nonce] = /script-src 'self' 'nonce-([^']+)';/.exec(policy);
  expect(again.headers.get("content-security-policy")).not.toContain(nonce);
  const inline = (await page.text()).match(/<script(?![^>]* src=)[^>]*>/g);
  expect(new Set(inline)).toEqual(new Set([`<script nonce="${nonce}">`]));
  expect((await get("/api/trpc/setup.status")).headers.get("content-security-policy")).not.toContain("script-src");
});

test("metrics take their token", async () => {
  expect((await get("/metrics")).status).toBe(401);
  expect((await get("/metrics", { authorization: `Bearer ${owner.token}` })).status).toBe(401);
  const text = await (await get("/metrics", { authorization: `Bearer ${METRICS_TOKEN}` })).text();
  expect(text).toContain('muster_http_request_seconds_count{route="/metrics",status="401"} 2');
  expect(text).toContain('muster_runs{status="queued"} 0');
});

test("a caller past the request rate is refused, and nobody else is", async () => {
  const member = await invite(owner, "Member", "member");
  const calls = await Promise.allSettled(Array.from({ length: REQUESTS + 5 }, () => member.api.accounts.me.query()));
  const refusals = calls.flatMap(({ reason }) => reason?.message ?? []);
  expect(refusals).toEqual(Array(5).fill(expect.stringContaining("60 calls a minute")));
  await expect(owner.api.accounts.me.query()).resolves.toBeDefined();
});

test("only the address that a trusted proxy saw counts", async () => {
  const from = (chain) => apiClient(server.url, undefined, { "x-forwarded-for": chain }).setup.status.query();
  await Promise.all(Array.from({ length: REQUESTS }, (_, index) => from(`198.51.100.${index}, 203.0.113.7, 10.1.1.1`)));
  await expect(from("203.0.113.7")).rejects.toThrow("calls a minute");
  await expect(from("203.0.113.8")).resolves.toBeDefined();
});

test("input that is nested too deeply is refused", async () => {
  const response = await fetch(`${server.url}/api/trpc/threads.create`, {
    method: "POST",
    body: `{"title":${"[".repeat(100_000)}${"]".repeat(100_000)}}`,
    headers: { authorization: `Bearer ${owner.token}`, "content-type": "application/json" },
  });
  expect(response.status).toBe(400);
  expect((await response.json()).error.message).toContain("nested more than 64 deep");
});

test("without its database the server is alive and not ready, and then recovers", async () => {
  const { code } = await owner.api.invites.create.mutate({ workspace: owner.workspace, role: "member" });
  const { cookie } = await authAction(server.url, "callback/credentials", OWNER);
  secrets.push(code, cookie.split("=").at(-1), "a-webhook-secret");
  await postgres.restart(async () => {
    expect([(await get("/healthz")).status, (await get("/readyz")).status]).toEqual([200, 503]);
    // Each of these fails with a secret in its hands.
    await expect(owner.api.accounts.me.query()).rejects.toThrow("Its log has the cause");
    await expect(apiClient(server.url).invites.accept.mutate({ ...OWNER, code })).rejects.toThrow();
    await authAction(server.url, "callback/credentials", OWNER);
    await get(`/invite/${code}`, { cookie });
    await fetch(`${server.url}/api/hooks/a-webhook-secret`, { method: "POST" });
  });
  await until(async () => (await get("/readyz")).ok);
});

test("a stop lets a request finish, and the log is JSON without any secret", async () => {
  const thread = await newThread(owner);
  const upload = request(`${server.url}/api/files?threadId=${thread.id}&name=late.txt`, {
    method: "POST",
    headers: { authorization: `Bearer ${owner.token}`, expect: "100-continue" },
  });
  await once(upload, "continue");
  const stopped = server.stop();
  await until(async () => (await get("/readyz")).status === 503);
  const [response] = await once(upload.end("late"), "response");
  expect(response.headers["content-type"]).toBe("application/json");
  expect(await json(response)).toMatchObject({ size: 4 });
  await stopped;

  const log = server.output.slice(server.output.indexOf("{"));
  const entries = log
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(entries).toContainEqual(
    expect.objectContaining({ level: "error", err: expect.objectContaining({ stack: expect.any(String) }) }),
  );
  expect(secrets.filter((secret) => log.includes(secret))).toEqual([]);
});

test("a frozen database holds up neither the metrics nor a stop", async () => {
  await server.launch();
  // While their parent is stopped, none of its children comes or goes.
  process.kill(postgres.pid, "SIGSTOP");
  const children = (await execa("pgrep", ["-P", String(postgres.pid)])).stdout.split("\n").map(Number);
  onTestFinished(() => [...children, postgres.pid].forEach((pid) => process.kill(pid, "SIGCONT")));
  for (const pid of children) process.kill(pid, "SIGSTOP");
  expect((await get("/metrics", { authorization: `Bearer ${METRICS_TOKEN}` })).status).toBe(200);
  await server.stop();
  await expect(get("/healthz")).rejects.toThrow("fetch failed");
});
