import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../e2e/fixtures/driven-agent";
import { findClients } from ".";

test("finds the programs on the given PATH and no others", async () => {
  const PATH = await scratchFolder();
  expect(await findClients({ PATH })).toEqual([]);
  expect(await findClients({})).toEqual([]);

  await writeFile(join(PATH, "gemini"), "#!/bin/sh\necho 0.72.0-preview.1", { mode: 0o755 });
  expect(await findClients({ PATH })).toEqual([{ type: "gemini", title: "Gemini CLI", version: "0.72.0-preview.1" }]);

  await writeFile(join(PATH, "gemini"), "#!/bin/sh\nexit 1");
  expect(await findClients({ PATH })).toEqual([{ type: "gemini", title: "Gemini CLI", version: null }]);
});
