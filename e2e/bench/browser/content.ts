import type { ChangedFile, EventDraft, ToolCall } from "@muster/connector/protocol";
import { diffEvent } from "../../fixtures/changes";

const DELTA = /.{1,40}/gs;

const code = (n: number): string[] => [
  `export async function totalOf${n}(invoice: Invoice, rates: Map<string, number>): Promise<number> {`,
  `  // Rounded once, at the end, as ledger ${n} expects.`,
  `  const lines = await db.line.findMany({ where: { invoiceId: invoice.id }, take: ${n} });`,
  "  let total = 0;",
  "  for (const { amount, currency } of lines) {",
  "    if (!rates.has(currency)) throw new Error(`No rate for ${currency}.`);",
  "    total += amount * (rates.get(currency) ?? 1);",
  "  }",
  "  return Math.round(total * 100) / 100;",
  "}",
];

/** What people write. */
export function remarks(n: number): string[] {
  return [
    `Invoice ${n} is off by a cent again. Could someone look at \`totalOf${n}\` before the **deploy**?`,
    `Looks right to me, see [the report](https://example.com/reports/${n}).`,
    `Two things are left:\n\n- the rounding in \`src/billing/total${n}.ts\`\n- a test for *mixed* currencies`,
    `It fails here:\n\n\`\`\`sh\nnpm test -- billing --seed ${n} | grep "FAIL"\n\`\`\``,
  ];
}

/** What an agent answers. */
export function answer(n: number): string {
  return [
    `## Rounding in invoice ${n}`,
    `Each line was rounded **before** the sum, so \`totalOf${n}\` drifted by a cent on long invoices. It now rounds once:`,
    ["```ts", ...code(n), "```"].join("\n"),
    "| Case | Before | After |\n| --- | --- | --- |\n| One line | 10.00 | 10.00 |\n| Mixed | 99.99 | 100.00 |",
    "1. The *ledger* export is unchanged.\n2. [The report](https://example.com/report) needs no migration.\n\n",
  ].join("\n\n");
}

/** A turn's work: tool calls with their results, then the answer as it streams. */
export function work(n: number, calls: number): EventDraft[] {
  const steps = Array.from({ length: calls }, (_, index): EventDraft[] => {
    const [id, path] = [`${n}.${index}`, `src/billing/total${n + index}.ts`];
    const command = `npm test -- ${path}`;
    const call: ToolCall =
      index % 2 === 0
        ? { id, kind: "read", title: `Read ${path}`, paths: [path] }
        : { id, kind: "execute", title: command, paths: [], command };
    return [
      { type: "tool_call", call },
      { type: "tool_result", callId: id, ok: index % 17 !== 16, output: code(index).join("\n") },
    ];
  });
  return [...steps.flat(), ...(answer(n).match(DELTA) ?? []).map((text) => ({ type: "text" as const, text }))];
}

/** Work with no end. The more `calls` between answers, the closer it comes to a tool call for every two events. */
export function* endlessWork(calls: number): Generator<EventDraft, never> {
  for (let n = 0; ; n++) yield* work(n, calls);
}

/** Files of 250 lines of patch each. */
export function largeDiff(lines: number): EventDraft<"diff"> {
  const files = Array.from({ length: lines / 250 }, (_, file): ChangedFile => {
    const hunks = Array.from({ length: 10 }, (_, hunk) => [
      `@@ -${hunk * 40 + 1},15 +${hunk * 40 + 1},15 @@`,
      ...code(file).map((line) => `-${line}`),
      ...code(file + hunk + 1).map((line) => `+${line.replace("total", "sum")}`),
      ...code(hunk)
        .slice(0, 5)
        .map((line) => ` ${line}`),
    ]);
    const patch = `${hunks.flat().join("\n")}\n`;
    return { path: `src/billing/total${file}.ts`, status: "modified", additions: 100, deletions: 100, patch };
  });
  const changed = files.length * 100;
  return { ...diffEvent(""), files, fileCount: files.length, additions: changed, deletions: changed };
}
