import { client } from "../../../../_lib/api";

const KEEP_FILE_MS = 60_000;

/** Saves a run's events so far, one to a line. */
export async function downloadEvents(runId: string): Promise<void> {
  const pages: string[] = [];
  let afterSeq: number | null = 0;
  while (afterSeq !== null) {
    const page: { items: object[]; nextCursor: number | null } = await client.runs.events.query({ runId, afterSeq });
    pages.push(page.items.map((event) => `${JSON.stringify(event)}\n`).join(""));
    afterSeq = page.nextCursor;
  }

  const href = URL.createObjectURL(new Blob(pages, { type: "application/jsonl" }));
  Object.assign(document.createElement("a"), { href, download: `run-${runId}.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}
