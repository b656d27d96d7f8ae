import { client } from "../../../../_lib/api";
import { saveFile } from "../../../../_lib/save-file";

/** Saves a run's events so far, one to a line. */
export async function downloadEvents(runId: string): Promise<void> {
  const pages: string[] = [];
  let afterSeq: number | null = 0;
  while (afterSeq !== null) {
    const page: { items: object[]; nextCursor: number | null } = await client.runs.events.query({ runId, afterSeq });
    pages.push(page.items.map((event) => `${JSON.stringify(event)}\n`).join(""));
    afterSeq = page.nextCursor;
  }

  saveFile(`run-${runId}.jsonl`, "application/jsonl", pages);
}
