import { once } from "node:events";
import { request } from "node:http";
import { io } from "socket.io-client";
import { afterAll, beforeAll, expect, test } from "vitest";
import { apiClient, createOwner, OWNER } from "../fixtures/api";
import { SETUP_TOKEN, TestServer } from "../fixtures/server";
import { TestViewer } from "../fixtures/viewer";

let server, owner;
beforeAll(async () => {
  server = await TestServer.start();
  const stranger = apiClient(server.url).setup.createOwner.mutate({ ...OWNER, workspace: "x", setupToken: "guess" });
  await expect(stranger).rejects.toThrow("Wrong setup token");
  owner = await createOwner(server.url, { email: " Owner@Example.COM ", workspace: " Ácme  Inc. " });
});
afterAll(() => server.stop());

const cookiesOf = (response) => response.headers.getSetCookie().map((cookie) => cookie.split(";")[0]);

async function authAction(action, fields, cookie = "") {
  const csrf = await fetch(`${server.url}/api/auth/csrf`);
  const response = await fetch(`${server.url}/api/auth/${action}`, {
    method: "POST",
    headers: { cookie: [cookie, ...cookiesOf(csrf)].join("; ") },
    body: new URLSearchParams({ ...(await csrf.json()), ...fields, json: "true" }),
  });
  const error = new URL((await response.json()).url).searchParams.get("error");
  return { error, cookie: cookiesOf(response).join("; ") };
}
const signIn = (email, password) => authAction("callback/credentials", { email, password });
const me = (headers) => fetch(`${server.url}/api/trpc/accounts.me`, { headers });

test("the setup link works once, and input is cleaned", async () => {
  expect(server.setupUrl).toBe(`${server.url}/setup?token=${SETUP_TOKEN}`);
  await expect(createOwner(server.url, { email: "second@example.com" })).rejects.toThrow("already has an owner");
  expect(await owner.api.accounts.me.query()).toMatchObject({
    user: { email: "owner@example.com", handle: "owner" },
    workspaces: [{ slug: "acme-inc", name: "Ácme Inc.", role: "owner" }],
  });
});

test("signing out revokes every copy of the cookie and drops its socket", async () => {
  const { cookie } = await signIn("OWNER@example.com ", OWNER.password);
  expect((await me({ cookie })).status).toBe(200);
  const socket = io(server.url, { transports: ["websocket"], extraHeaders: { cookie }, forceNew: true });
  await once(socket, "connect");
  await Promise.all([once(socket, "disconnect"), authAction("signout", {}, cookie)]);
  expect((await me({ cookie })).status).toBe(401);
});

test("revoking a token refuses it and drops its socket", async () => {
  const { id, token } = await owner.api.tokens.create.mutate({ workspace: owner.workspace, name: "Script" });
  const viewer = await TestViewer.open({ ...owner, token });
  expect(JSON.stringify(await owner.api.tokens.list.query({ workspace: owner.workspace }))).not.toContain(token);
  await Promise.all([once(viewer.socket, "disconnect"), owner.api.tokens.revoke.mutate({ tokenId: id })]);
  expect((await me({ authorization: `Bearer ${token}` })).status).toBe(401);
});

test("another site can use the cookie neither for a request nor for a socket", async () => {
  const { cookie } = await signIn(OWNER.email, OWNER.password);
  const headers = { cookie, origin: "https://other.example" };
  expect((await me(headers)).status).toBe(403);
  expect((await me({ cookie, origin: server.url })).status).toBe(200);
  const socket = io(server.url, {
    transports: ["websocket"],
    extraHeaders: headers,
    reconnection: false,
    forceNew: true,
  });
  await once(socket, "connect_error");
  const [rebound] = await once(
    request(`${server.url}/sign-in`, { headers: { host: "other.example" } }).end(),
    "response",
  );
  expect(rebound.resume().statusCode).toBe(403);
});

test("bad input is named, and nothing of the server's insides is shown", async () => {
  const refusal = await owner.api.threads.create
    .mutate({ workspace: owner.workspace, title: " " })
    .catch((error) => error);
  expect(refusal.message).toBe("title: must not be empty");
  expect(refusal.data).not.toHaveProperty("stack");
});

test("guessing passwords is cut off, even in parallel and even with the right one", async () => {
  const guesses = await Promise.all(Array.from({ length: 14 }, (_, index) => signIn(OWNER.email, `guess ${index}`)));
  expect(guesses.filter(({ error }) => error === "CredentialsSignin")).toHaveLength(10);
  expect((await signIn(OWNER.email, OWNER.password)).error).toContain("Too many failed attempts");
});
