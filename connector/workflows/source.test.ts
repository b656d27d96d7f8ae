import { execa } from "execa";
import { expect, test } from "vitest";
import { gitEnvironment, repositoryAddress } from "./source";

test("git would send GITHUB_TOKEN to GitHub, and nowhere else", async () => {
  const env = gitEnvironment({ PATH: process.env.PATH, GITHUB_TOKEN: " secret\n" });
  const headerFor = async (url) =>
    (
      await execa("git", ["config", "--get-urlmatch", "http.extraHeader", url], {
        env,
        extendEnv: false,
        reject: false,
      })
    ).stdout;
  expect(await headerFor(repositoryAddress(" team/skills "))).toBe(
    `Authorization: Basic ${btoa("x-access-token:secret")}`,
  );
  expect(await headerFor(repositoryAddress("https://github.com.example/team/skills"))).toBe("");
});
