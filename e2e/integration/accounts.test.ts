import { execFile } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { promisify } from "node:util";
import { io } from "socket.io-client";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readConfig } from "../../server/platform/config";
import { apiClient, createOwner, invite, OWNER } from "../fixtures/api";
import { SERVER_CLI, SETUP_TOKEN, TestServer } from "../fixtures/server";
import { authAction, signedIn } from "../fixtures/session";
import { TestViewer } from "../fixtures/viewer";

let server, owner;
beforeAll(async () => {
  server = await TestServer.start();
  const stranger = apiClient(server.url).setup.createOwner.mutate({ ...OWNER, workspace: "x", setupToken: "guess" });
  await expect(stranger).rejects.toThrow("Wrong setup token");
  owner = await createOwner(server.url, { email: " Owner@Example.COM ", workspace: " Ácme  Inc. " });
});
afterAll(() => server.stop());

const signIn = (email, password) => authAction(server.url, "callback/credentials", { email, password });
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
  await Promise.all([once(socket, "disconnect"), authAction(server.url, "signout", {}, cookie)]);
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

test("a new password ends the other sessions, and signing out everywhere ends all", async () => {
  const email = "changer@example.com";
  const script = await invite(owner, "Changer", "member");
  const [here, there] = [await signedIn(server.url, email), await signedIn(server.url, email)];
  const change = { currentPassword: OWNER.password, newPassword: "another long password" };
  await expect(script.api.accounts.changePassword.mutate(change)).rejects.toThrow("An API token cannot");
  await expect(here.accounts.changePassword.mutate({ ...change, currentPassword: "" })).rejects.toThrow(
    "not your current",
  );
  await here.accounts.changePassword.mutate(change);
  await expect(there.accounts.me.query()).rejects.toThrow("Sign in");
  await expect(signedIn(server.url, email)).rejects.toThrow("CredentialsSignin");

  const third = await signedIn(server.url, email, change.newPassword);
  await here.accounts.signOutEverywhere.mutate();
  for (const api of [here, third]) await expect(api.accounts.me.query()).rejects.toThrow("Sign in");
  const { user } = await script.api.accounts.me.query();
  const log = await owner.api.audit.list.query({ workspace: owner.workspace, subject: "account", actorId: user.id });
  expect(log.items.map(({ action }) => action.replace("account.", "")).reverse()).toEqual([
    ...["signed_in", "signed_in", "sign_in_failed", "password_changed"],
    ...["sign_in_failed", "signed_in", "signed_out_everywhere"],
  ]);
});

test("a token knows only its own workspace, and a viewer cannot create one", async () => {
  const browser = await signedIn(server.url);
  const { workspace } = await browser.workspaces.create.mutate({ name: "ACME inc" });
  expect(workspace).toBe("acme-inc-2");
  const { id: threadId } = await browser.threads.create.mutate({ workspace, title: "Elsewhere" });
  const { id: tokenId } = await browser.tokens.create.mutate({ workspace, name: "Elsewhere" });
  expect((await owner.api.accounts.me.query()).workspaces).toHaveLength(1);
  await expect(owner.api.threads.get.query({ threadId })).rejects.toThrow("No such thread");
  await expect(owner.api.messages.post.mutate({ threadId, text: "hi" })).rejects.toThrow("No such thread");
  await expect(owner.api.tokens.revoke.mutate({ tokenId })).rejects.toThrow("No such token");
  await expect(owner.api.tokens.create.mutate({ workspace, name: "x" })).rejects.toThrow("No such workspace");
  await expect(owner.api.workspaces.create.mutate({ name: "x" })).rejects.toThrow("An API token cannot");
  await invite(owner, "Guest", "viewer");
  const guest = await signedIn(server.url, "guest@example.com");
  await expect(guest.workspaces.create.mutate({ name: "x" })).rejects.toThrow("Only an owner or admin");
});

test("removal drops a browser's socket, and leaves the account signed in", async () => {
  const { workspace } = owner;
  const { user } = await (await invite(owner, "Removed", "member")).api.accounts.me.query();
  const { cookie } = await signIn(user.email, OWNER.password);
  const socket = io(server.url, { transports: ["websocket"], extraHeaders: { cookie }, forceNew: true });
  expect((await socket.emitWithAck("watch", { workspace, threadIds: [], runIds: [] })).ok).toBe(true);
  await Promise.all([once(socket, "disconnect"), owner.api.members.remove.mutate({ workspace, userId: user.id })]);
  expect((await (await me({ cookie })).json()).result.data.workspaces).toEqual([]);
});

test("reset-password works while the server runs, and while it is stopped", async () => {
  const email = "forgetful@example.com";
  const reset = async (typed) => {
    const { stdout } = await promisify(execFile)(process.execPath, [SERVER_CLI, "reset-password", typed], {
      env: server.env,
    });
    return /New password: (\S+)/.exec(stdout)[1];
  };
  await invite(owner, "Forgetful", "member");
  const { cookie } = await signIn(email, OWNER.password);
  const socket = io(server.url, { transports: ["websocket"], extraHeaders: { cookie }, forceNew: true });
  await once(socket, "connect");
  const [first] = await Promise.all([reset(" Forgetful@Example.com"), once(socket, "disconnect")]);
  expect((await me({ cookie })).status).toBe(401);
  await signedIn(server.url, email, first);
  await expect(reset("nobody@example.com")).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^Error: No account has/),
  });

  await server.stop();
  const second = await reset(email);
  await server.launch();
  await expect(signedIn(server.url, email, first)).rejects.toThrow("CredentialsSignin");
  await signedIn(server.url, email, second);
});

test("a provider's settings are checked at the start", () => {
  expect(() => readConfig({ GITHUB_CLIENT_ID: "id" })).toThrow("GITHUB_CLIENT_SECRET is not");
  expect(() => readConfig({ OIDC_ISSUER: "http://id.example.com" })).toThrow("must begin with https://");
  expect(() => readConfig({ OIDC_ISSUER: "id.example.com" })).toThrow("must be an address");
});

test("guessing passwords is cut off, even in parallel and even with the right one", async () => {
  const guesses = await Promise.all(Array.from({ length: 14 }, (_, index) => signIn(OWNER.email, `guess ${index}`)));
  expect(guesses.filter(({ error }) => error === "CredentialsSignin")).toHaveLength(10);
  expect((await signIn(OWNER.email, OWNER.password)).error).toContain("Too many failed attempts");
});
