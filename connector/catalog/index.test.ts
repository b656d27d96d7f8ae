import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../e2e/fixtures/driven-agent";
import { PROGRAM_TYPES } from "../protocol";
import { CATALOG, findClients } from ".";

test("finds the programs on the given PATH and no others", async () => {
  const PATH = await scratchFolder();
  expect(await findClients({ PATH })).toEqual([]);
  expect(await findClients({})).toEqual([]);

  await writeFile(join(PATH, "gemini"), "#!/bin/sh\necho 0.72.0-preview.1", { mode: 0o755 });
  expect(await findClients({ PATH })).toEqual([{ type: "gemini", title: "Gemini CLI", version: "0.72.0-preview.1" }]);

  await writeFile(join(PATH, "gemini"), "#!/bin/sh\nexit 1");
  expect(await findClients({ PATH })).toEqual([{ type: "gemini", title: "Gemini CLI", version: null }]);
});

test("the server knows every program's type, and keeps it from being a person's handle", () => {
  expect(CATALOG.flatMap(({ type, bin }) => (bin ? type : []))).toEqual(PROGRAM_TYPES);
});
