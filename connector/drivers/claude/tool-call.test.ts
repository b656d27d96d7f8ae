import { symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../e2e/fixtures/driven-agent";
import { toToolCall } from "./tool-call";

const place = { root: "/repo", cwd: "/repo", home: "/home/owner", hasWorkspaceTools: true };
const read = (name, input, where = {}) => toToolCall({ id: "1", name, input }, { ...place, ...where });

test.each([
  ["Read", { file_path: "a.txt" }, ["/repo/a.txt"]],
  ["Read", { file_path: " ~/notes" }, ["/home/owner/notes"]],
  ["Glob", { pattern: "src/**/*.{ts,tsx}" }, ["/repo"]],
  ["Glob", { pattern: "/repo/src/*" }, ["/repo"]],
  ["Glob", { pattern: "/etc/*" }, ["/repo", "/etc/*"]],
  ["Glob", { pattern: "~/*" }, ["/repo", "/home/owner/*"]],
  ["Glob", { pattern: "**/../x" }, ["/repo", "/repo/x", "/"]],
  ["Glob", { pattern: "{src,/etc}/*" }, ["/repo", "/repo/{src,/etc}/*", "/"]],
  ["Grep", { pattern: "../x" }, ["/repo"]],
  ["Grep", { pattern: "x", path: ".." }, ["/"]],
  ["Grep", { pattern: "x", path: "src", glob: "../../*" }, ["/repo/src", "/*", "/"]],
])("%s %j reaches %j", (name, input, paths) => {
  expect(read(name, input).paths).toEqual(paths);
});

test.each([
  ["mcp__muster__read_history", {}, "workspace"],
  ["mcp__muster__other__read_history", {}, "other"],
  ["mcp__mustard__read_history", {}, "other"],
  ["Agent", { description: "d" }, "internal"],
  ["Agent", { description: "d", isolation: "worktree" }, "other"],
  ["Agent", { description: "d", subagent_type: "custom" }, "other"],
  ["Skill", { skill: "deploy" }, "other"],
  ["Read", { file_path: 7 }, "other"],
  ["WebSearch", { query: "q" }, "fetch"],
])("%s %j is of kind %s", (name, input, kind) => {
  expect(read(name, input).kind).toBe(kind);
});

test("a server named like ours is a stranger's where we offered none", () => {
  expect(read("mcp__muster__read_history", {}, { hasWorkspaceTools: false }).kind).toBe("other");
});

test("a write's diff never quotes a file outside the root", async () => {
  const root = await scratchFolder();
  const elsewhere = await scratchFolder();
  await writeFile(join(elsewhere, "private"), "private text");
  await symlink(join(elsewhere, "private"), join(root, "link"));
  for (const file_path of [join(elsewhere, "private"), "link"]) {
    const call = read("Write", { file_path, content: "new text" }, { root, cwd: root });
    expect(call).toMatchObject({
      title: expect.stringMatching(/^Overwrite/),
      input: expect.stringContaining("new text"),
    });
    expect(JSON.stringify(call)).not.toContain("private text");
  }
});
