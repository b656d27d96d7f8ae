import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { AutopilotConfig } from "../config/schema";
import { Clone } from "./clone";
import { changesIn } from "./contents";

const GIT = "-c user.name=Demo -c user.email=demo@example.com -c protocol.file.allow=always";

/** A clone whose agent's folder holds what `setup` left in a repository. */
async function cloneOf(setup, config = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "clone-")));
  const env = { PATH: process.env.PATH, HOME: root };
  const sh = (line, cwd) =>
    execFileSync("sh", ["-ec", line.replaceAll("git ", `git ${GIT} `)], { cwd, env, encoding: "utf8", stdio: "pipe" });
  sh(`git init -q origin; cd origin; ${setup}; git add -A; git commit -qm Start`, root);
  const git_identity = { name: "Demo", email: "demo@example.com" };
  const clone = await Clone.open(root, { ...AutopilotConfig.parse({ repo_url: "r", ...config }), git_identity });
  const base = sh(`git fetch -q ${root}/origin HEAD; git rev-parse FETCH_HEAD`, clone.store.layout.top).trim();
  await clone.checkOut(clone.work, base);
  return {
    sh: (line) => sh(line, clone.work),
    reset: () => clone.checkOut(clone.work, base),
    changes: async () => changesIn(clone.store, base, await clone.snapshot(base)),
  };
}

test("a submodule can be set up in every round", async () => {
  const { sh, reset, changes } = await cloneOf(`git init -q ../lib; echo shared > ../lib/a; git -C ../lib add a
    git -C ../lib commit -qm Lib; git submodule -q add "$PWD/../lib" vendor/lib`);
  for (const round of [1, 2]) {
    expect(sh("git submodule -q update --init; cat vendor/lib/a"), `round ${round}`).toBe("shared\n");
    expect(await changes()).toEqual([]);
    await reset();
  }
});

test("a nested repository is seen before its first commit too", async () => {
  const { sh, changes } = await cloneOf("echo a > a");
  sh("git init -q pkg; echo x > pkg/index.js");
  expect(await changes()).toMatchObject([{ path: "pkg", unfit: expect.stringContaining("repository of its own") }]);
});

test.runIf(process.platform === "linux")(
  "a path that is never committed is told from one in other letters",
  async () => {
    const { sh, changes } = await cloneOf("echo a > a", { never_commit_paths: ["data/"] });
    sh("mkdir data Data; echo x > data/dump; echo x > Data/Repo.cs");
    expect(await changes()).toMatchObject([{ path: "Data/Repo.cs" }]);
  },
);
