import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../../server/platform/package-root";

const docs = join(packageRoot, "docs");
const pages = readdirSync(docs).flatMap((name) => (name.endsWith(".md") ? join(docs, name) : []));

const anchorsOf = (page) =>
  [...readFileSync(page, "utf8").matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link within the manual leads to a file, and to a heading in it", () => {
  const broken = [join(packageRoot, "README.md"), ...pages].flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^#)]*)#?([^)]*)\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
