import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { MAX_EVENT_BYTES } from "../protocol";
import { Checkout } from "./checkout";
import { commitTree } from "./commit";
import { diffTrees } from "./diff";
import { revertSpan, sparedIn } from "./revert";
import { addToShares, pickShares, uncommittedIn } from "./share";
import { takeSnapshot } from "./snapshot";
import { changesBetween, treeOf, treeWith } from "./trees";

vi.stubEnv("GIT_CONFIG_GLOBAL", "/dev/null");
const censor = { hidesFile: (path) => path === ".env", scrub: (text) => text.replaceAll("hunter2", "[redacted]") };
const COMMIT = "git add -A && git commit -qm Start";

function repository(setup, within = "") {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "git: é-")));
  const top = join(root, "top");
  const store = join(root, "store");
  for (const folder of [join(top, within), store]) mkdirSync(folder, { recursive: true });
  const sh = (line) => execFileSync("sh", ["-ec", line], { cwd: top, encoding: "utf8", stdio: "pipe" });
  sh(`git init -qb main; git config user.name Owner; git config user.email owner@example.com; ${setup}`);
  const open = () => Checkout.open(join(top, within), store);
  async function run(line) {
    const before = await takeSnapshot(await open());
    sh(line);
    const checkout = await open();
    const after = await takeSnapshot(checkout);
    const changes = [...(await changesBetween(checkout, before.tree, after.tree)).values()];
    const span = { before: before.tree, after: after.tree, spared: sparedIn(checkout, changes, before, after) };
    return {
      diff: await diffTrees(checkout, before.tree, after.tree, censor),
      revert: () => revertSpan(checkout, span),
      async commit() {
        const now = await takeSnapshot(checkout);
        const shares = await addToShares(checkout, [], before, after);
        const picked = await pickShares(checkout, shares, await uncommittedIn(checkout, now));
        if (picked.entangled.length > 0) return picked.entangled;
        const tree = await treeWith(checkout, await treeOf(checkout, now.head), picked.changes);
        return commitTree(checkout, { ...now, tree, message: "Work", keepsStaged: true });
      },
    };
  }
  return { sh, run };
}

test("a diff has renames, binaries, links and odd names, and no secret", async () => {
  const { run } = repository(`seq 30 > old; echo a > link; echo b > gone; echo c > tool; ${COMMIT}`);
  const { diff } = await run(`mv old 'né w'; rm link gone; ln -s tool link; chmod +x tool; printf 'x\\0' > bin
    echo KEY=1 > .env; echo hunter2 > 'z\nline'`);
  expect(diff.files).toMatchObject([
    { path: ".env", cut: "secret", patch: "" },
    { path: "bin", cut: "binary" },
    { path: "gone", status: "deleted", patch: "@@ -1 +0,0 @@\n-b\n" },
    { path: "link", mode: { to: "120000" }, patch: expect.stringContaining("+tool") },
    { path: "né w", oldPath: "old", status: "renamed", patch: "" },
    { path: "tool", mode: { to: "100755" } },
    { path: "z\nline", additions: 1, patch: "@@ -0,0 +1 @@\n+[redacted]\n" },
  ]);
});

test("a huge diff fits in an event, marks what is cut, and keeps the small patches", async () => {
  const { diff } = await repository("").run("for n in $(seq 9); do seq $n 60000 > big$n; done; echo hi > small");
  expect(JSON.stringify(diff).length).toBeLessThan(MAX_EVENT_BYTES);
  expect(diff.files.map(({ cut }) => cut)).toEqual([...Array(9).fill("size"), undefined]);
  expect(diff.files.at(-1).patch).toContain("+hi");
});

test("a snapshot leaves .git as it is, and nothing that the repository configures runs", async () => {
  const { sh, run } = repository(`echo a > a; echo b > b; echo 'a filter=f diff=d' > .gitattributes; ${COMMIT}
    printf '#!/bin/sh\\ntouch "%s/../ran"\\n' "$PWD" > ../mark; chmod +x ../mark
    for hook in pre-commit post-commit post-index-change reference-transaction; do cp ../mark .git/hooks/$hook; done
    for key in core.fsmonitor filter.f.clean filter.f.smudge diff.external diff.d.textconv; do git config $key ../mark; done`);
  const contents = () => sh("find .git -type f -exec cksum {} + | sort");
  const before = contents();
  const filtered = await run("echo more >> a");
  expect(filtered.diff.files[0].patch).toContain("+more");
  expect(contents()).toBe(before);
  await expect(filtered.commit()).rejects.toThrow("no git filter");
  const plain = await run("echo more >> b");
  await plain.commit();
  await plain.revert();
  expect(sh("ls ..")).not.toContain("ran");
});

test("a subfolder of a repository with no commit is diffed and committed by itself", async () => {
  const { sh, run } = repository("echo x > outside", "süb dir");
  const work = await run("echo a > 'süb dir/a b'; echo y > outside");
  expect(work.diff.files).toMatchObject([{ path: "a b", status: "added" }]);
  await work.commit();
  expect(sh("git status --short; git fsck")).toBe("?? outside\n");
});

test("files that make a folder look like a repository are only files", async () => {
  const { run } = repository("", "sub");
  const { diff } = await run(`cd sub; mkdir objects refs; echo 'ref: refs/heads/main' > HEAD
    printf '[core]\\nrepositoryformatversion = 0\\nworktree = .\\n' > config`);
  expect(diff.files.map(({ path }) => path)).toEqual(["HEAD", "config"]);
});

test("a commit leaves the person's staged and unsaved work, also within the same file", async () => {
  const { sh, run } = repository(`seq 20 > a; echo b > b; ${COMMIT}; echo staged > b; echo staged >> a; git add .
    echo unsaved >> a; echo mine > notes`);
  await (await run("{ echo agent; cat a; } > t; mv t a; echo new > c")).commit();
  expect(sh("git show --format= -U0 | grep '^[+-][a-z]'")).toBe("+agent\n+new\n");
  expect(sh("git diff --cached -U0 | grep '^[+-][a-z]'")).toBe("+staged\n-b\n+staged\n");
  expect(sh("git fsck --no-dangling; git diff -U0 | grep '^[+-][a-z]'")).toBe("+unsaved\n");
  expect(await (await run("echo agent >> notes")).commit()).toEqual(["notes"]);
});

test.each([
  ["s/agent/tweaked/", "-2\n+tweaked\n"],
  ["s/agent/2/", ""],
])("a commit follows the person's edits to the thread's lines, and no others: %s", async (edit, committed) => {
  const { sh, run } = repository(`seq 30 > a; ${COMMIT}`);
  const work = await run("sed 's/^2$/agent/' a > t; mv t a; echo new > b");
  sh(`sed '${edit}; s/^28$/private/' a > t; mv t a`);
  await work.commit();
  expect(sh("git show --format= -U0 -- a | grep '^[+-][a-z0-9]' || true")).toBe(committed);
  expect(sh("git diff -U0 | grep '^[+-][a-z0-9]'")).toBe("-28\n+private\n");
});

test("a revert is all or nothing, keeps later edits and ignored files, and survives git gc", async () => {
  const { sh, run } = repository(`seq 20 > a; echo key > .gitignore; ${COMMIT}; echo draft > notes; echo k > key`);
  const work = await run("echo agent >> a; rm notes; echo new > added; : > .gitignore");
  sh("echo edited > added; { echo later; cat a; } > t; mv t a; git gc -q --prune=now");
  await expect(work.revert()).rejects.toThrow("Later changes to added");
  expect(sh("tail -1 a; ls")).toBe("agent\na\nadded\nkey\n");
  sh("echo new > added");
  await work.revert();
  expect(sh("head -1 a; tail -1 a; cat notes; ls")).toBe("later\n20\ndraft\na\nkey\nnotes\n");
  await expect(work.revert()).rejects.toThrow("no longer have");
});

test("a revert whose files git has thrown away says so", async () => {
  const { sh, run } = repository(`echo a > a; ${COMMIT}; echo staged > a; git add a`);
  const work = await run("echo agent > a");
  sh("git reset -q; git gc -q --prune=now");
  await expect(work.revert()).rejects.toThrow("can no longer be read");
  expect(sh("cat a")).toBe("agent\n");
});
