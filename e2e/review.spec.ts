import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { newThread } from "./fixtures/api";
import { signIn } from "./pages/account";
import { audit } from "./pages/audit";
import { agentTest as test } from "./pages/test";
import { ThreadPage } from "./pages/thread";
import { confirm } from "./pages/workspace";

const greeting = (word: string): string => `export const greeting = "${word}";`;
const CHECK = `node -e "process.exit(+!fs.readFileSync('greet.js', 'utf8').includes('Hello'))"`;

test("a diff is commented on, followed up, checked and committed", async ({ page, account, device }) => {
  const repo = device.folder("app");
  async function shell(line: string): Promise<string> {
    const { stdout, stderr, exitCode } = await device.shell(line, { cwd: repo });
    expect(exitCode, stderr).toBe(0);
    return stdout;
  }
  writeFileSync(join(repo, "greet.js"), `${greeting("Hi")}\n`);
  await shell(`git config --global user.name Owner && git config --global user.email owner@example.com &&
    git init -qb main && git add . && git commit -qm Begin &&
    git init -q --bare ../remote.git && git remote add origin "$PWD/../remote.git" && git push -qu origin main`);
  await device.cli("projects", "add", repo, "--check", CHECK);
  const { api, workspace } = account;
  const projects = async () => (await api.projects.list.query({ workspace })).items;
  await expect.poll(projects).toHaveLength(1);
  await newThread(account, "Greet people", (await projects())[0].id);
  await signIn(page, account.url);
  const thread = new ThreadPage(page);
  const cards = page.getByRole("region", { name: "Changes" });
  const diff = page.getByRole("grid", { name: "Diff" });
  const checks = page.getByRole("group", { name: "Checks" });
  const dialog = page.getByRole("dialog");
  async function runChecks(): Promise<void> {
    await checks.getByRole("button", { name: "Run checks" }).click();
    await thread.decide("Allow");
  }

  await test.step("a shell's changes show in the thread's own worktree", async () => {
    await (await thread.openDetails()).getByLabel("Where agents work").selectOption("In the thread’s own worktree");
    await expect(page.getByText("Owner turned this thread’s worktree on.")).toBeAttached();
    await page.keyboard.press("Escape");
    const table = `node -e "for (let i = 1; i <= 5000; i++) console.log('row(' + i + ');')" > table.js`;
    await thread.send(`@scripted run echo '${greeting("Helo")}' > greet.js && ${table}`);
    await thread.decide("Allow");
    await expect(cards).toContainText(/2 files changed\+5,001−1.*greet\.js.*table\.js/);
    await expect(page.locator("header").getByRole("link", { name: "greet-people" })).toBeVisible();
    await cards.getByRole("link", { name: "Review" }).click();
  });

  await test.step("a long diff is virtual, coloured, and read and commented on by keyboard", async () => {
    await expect(diff.locator("[style*=--code-token-keyword]").first()).toHaveText("export");
    await diff.press("End");
    await expect(diff.getByText("5000", { exact: true }).first()).toBeInViewport();
    expect(await diff.getByRole("row").count()).toBeLessThan(200);
    for (const key of ["Home", "j", "j", "c"]) await diff.press(key);
    await expect(page.getByLabel("Your comment on line 1")).toBeFocused();
    await page.keyboard.type("That is misspelt.");
    await page.keyboard.press("Escape");
    await expect(diff).toBeFocused();
    await page.getByLabel("Split").check();
    await page.reload();
    await expect(page.getByLabel("Your comment on line 1")).toHaveValue("That is misspelt.");
    await expect(diff.getByRole("row").filter({ hasText: '"Hi"' })).toContainText('"Helo"');
    await runChecks();
    await expect(checks).toContainText("Checks failed");
    await page.getByLabel("Filter files").fill("greet");
    await audit(page, "review");
  });
  const firstReview = page.url();

  await test.step("the same agent gets the comment with its file, line and code", async () => {
    await page.getByRole("button", { name: "Send 1 comment" }).click();
    await dialog.getByLabel("On the whole").fill(`write greet.js ${greeting("Hello")}`);
    await dialog.getByRole("button", { name: "Send" }).click();
    await thread.decide("Allow");
    await expect(cards.last()).toContainText("1 file changed");
    await cards.last().getByRole("link", { name: "Review" }).click();
    await runChecks();
    await expect(checks).toContainText(/Checks passed.*on tree/);
    await expect(checks).not.toContainText("another tree");
  });
  const secondReview = page.url();

  await test.step("a check of a later tree does not count for the first diff, which no longer reverts", async () => {
    await page.goto(firstReview);
    await expect(diff.getByRole("article", { name: "Comment by Owner" })).toContainText("That is misspelt.");
    await runChecks();
    await expect(checks).toContainText(/Checks passed on another tree, not this one.*Checks failed/);
    await page.getByRole("button", { name: "Revert this run" }).click();
    await dialog.getByRole("button", { name: "Revert" }).click();
    await expect(dialog.getByRole("alert")).toContainText("greet.js");
  });

  const branch = await shell("git branch --format='%(refname:short)' --list '*greet-people*'");
  await test.step("the commit takes what was reviewed, and nothing that came later", async () => {
    await page.goto(secondReview);
    await page.getByRole("button", { name: "Commit" }).click();
    await dialog.getByRole("button", { name: "Review it" }).click();
    await expect(diff).toContainText("table.js");
    await page.getByRole("button", { name: "Commit" }).click();
    await dialog.getByLabel("Message").fill("Say hello");
    const [, worktree] = [...(await shell("git worktree list --porcelain")).matchAll(/^worktree (.+)$/gm)];
    writeFileSync(join(worktree[1], "table.js"), "row(1);\n");
    await dialog.getByRole("button", { name: "Commit" }).click();
    await expect(dialog.getByRole("alert")).toContainText("changed");
    await dialog.getByRole("button", { name: "Cancel" }).click();
    await page.getByRole("button", { name: "Show them as they are" }).click();
    await page.getByRole("button", { name: "Commit" }).click();
    await dialog.getByRole("button", { name: "Commit" }).click();
    await expect(page.getByText("Nothing is uncommitted")).toBeVisible();
    expect(await shell(`git log --format=%s ${branch}`)).toBe("Say hello\nBegin");
    expect(await shell(`git show ${branch}:table.js ${branch}:greet.js`)).toBe(`row(1);\n${greeting("Hello")}`);
    expect(await shell("git status --porcelain && cat greet.js")).toBe(greeting("Hi"));
  });
  const commit = await shell(`git rev-parse ${branch}`);

  await test.step("it is pushed, reverted, and all in the evidence", async () => {
    await page.getByRole("button", { name: "Push" }).click();
    await dialog.getByRole("button", { name: "Push" }).click();
    await expect(page.getByRole("list", { name: "History" })).toContainText(`Pushed ${branch} by Owner`);
    expect(await shell(`git -C ../remote.git rev-parse ${branch}`)).toBe(commit);
    await confirm(page, "Revert", "this run");
    await expect(page.getByRole("button", { name: "Commit" })).toBeVisible();

    await page.goto(secondReview.replace(/\/changes$/, ""));
    await expect(cards).toContainText(new RegExp(`Checks passed.*Committed as ${commit.slice(0, 7)}.*Reverted`));
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Export evidence" }).click();
    const comment = `\`greet.js\`, line 1:\n\n\`\`\`js\n${greeting("Helo")}\n\`\`\`\n\nThat is misspelt.`;
    expect(JSON.parse(readFileSync(await (await download).path(), "utf8"))).toMatchObject({
      commit,
      requester: { name: "Owner" },
      agent: { name: "scripted" },
      device: { name: "laptop" },
      prompt: { sent: [{ text: expect.stringContaining(comment) }] },
      decisions: [{ call: { kind: "edit" }, decision: "allow", by: { name: "Owner" } }],
      diff: { files: [{ path: "greet.js", patch: expect.stringContaining(`+${greeting("Hello")}`) }] },
      checks: Array(2).fill({ onThisTree: true, result: { command: CHECK, exitCode: 0 } }),
    });
  });
});
