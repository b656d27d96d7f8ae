import { expect, test } from "@playwright/test";
import { createOwner, OWNER } from "./fixtures/api";
import { startGitHubStandIn, startOidcProvider } from "./fixtures/identity-providers";
import { TestServer } from "./fixtures/server";
import { signIn } from "./pages/account";

for (const [name, start] of [
  ["Acme ID", startOidcProvider],
  ["GitHub", startGitHubStandIn],
] as const) {
  test(`${name} admits only the invited, and no email opens an account`, async ({ page, context }) => {
    const provider = await start();
    const server = await TestServer.start(provider.env);
    const alert = page.getByRole("main").getByRole("alert");
    const newcomer = { id: 1, name: "Newcomer", email: "New@Example.com", verified: true };
    const owner = { id: 2, name: "Owner", email: OWNER.email, verified: true };
    async function forget() {
      // A page of the workspace would notice, and set off for the sign-in page by itself.
      await page.goto("about:blank");
      await context.clearCookies();
    }
    async function arrive(person, url = `${server.url}/sign-in`) {
      provider.person = person;
      await forget();
      await page.goto(url);
      await page.getByRole("button", { name: `Continue with ${name}` }).click();
    }
    async function expectSignedInAs(email) {
      await page.waitForURL("**/w/acme");
      expect(await (await page.request.get(`${server.url}/api/trpc/accounts.me`)).text()).toContain(`"${email}"`);
    }

    try {
      const { api, workspace } = await createOwner(server.url);
      const { url } = await api.invites.create.mutate({ workspace, role: "member" });
      await arrive(newcomer);
      await expect(alert).toContainText("not connected to anyone");
      await arrive({ ...owner, verified: false }, url);
      await expect(alert).toContainText("has not verified");
      await arrive(owner, url);
      await expect(alert).toContainText("already has an account");

      await arrive(newcomer, url);
      await expectSignedInAs("new@example.com");
      await arrive({ ...newcomer, email: OWNER.email });
      await expectSignedInAs("new@example.com");

      await forget();
      await signIn(page, server.url);
      await page.goto(`${server.url}/w/acme/settings`);
      provider.person = owner;
      await page.getByRole("button", { name: `Connect ${name}`, exact: true }).click();
      await expect(page.getByRole("button", { name: `Disconnect ${name}` })).toBeVisible();
      await arrive(owner);
      await expectSignedInAs(OWNER.email);
    } finally {
      await server.stop();
      provider.close();
    }
  });
}
