import { expect, test } from "vitest";
import { remoteIdentity } from "./repository";

test.each([
  ["git@example.com:Acme/App.git", "example.com/acme/app"],
  ["https://user:secret@example.com/acme/app.git", "example.com/acme/app"],
  ["ssh://git@example.com:2222/acme/app", "example.com/acme/app"],
  ["https://example.com/acme/app/", "example.com/acme/app"],
  ["/srv/git/app.git", null],
  ["../app", null],
  ["", null],
])("%s is %s", (url, identity) => {
  expect(remoteIdentity(url)).toBe(identity);
});
