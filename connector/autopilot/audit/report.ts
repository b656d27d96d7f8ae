import { parse } from "jsonc-parser";
import * as z from "zod";
import { clip } from "../../protocol";

/** Where an agent may leave its report in place of saying it. Its folder is never committed. */
export const REPORT_FILE = ".autopilot/report.json";

export const Report = z.object({
  run_status: z.enum(["success", "failed", "finished"]),
  test_pass_rate: z.number().min(0).max(100).optional(),
  core_optimization: z.string(),
  iteration_value: z.string(),
  test_summary: z.string(),
});
export type Report = z.infer<typeof Report>;

function statusOf(word: string): Report["run_status"] {
  if (/^(task[ _-]?(finished|completed?|done)|finished)$/.test(word)) return "finished";
  return /^(success(ful)?|succeeded|ok|pass(ed)?|completed?|done|成功)$/.test(word) ? "success" : "failed";
}

const Prose = z
  .unknown()
  .optional()
  .transform((value = "") => clip((typeof value === "string" ? value : JSON.stringify(value)).trim(), 1000));

/** As models really write it. */
const WrittenReport = z.object({
  run_status: z.string().trim().toLowerCase().transform(statusOf),
  test_pass_rate: z
    .preprocess((rate) => parseFloat(String(rate)), Report.shape.test_pass_rate)
    .optional()
    .catch(undefined),
  core_optimization: Prose,
  iteration_value: Prose,
  test_summary: Prose,
});

/** The last report in what an agent said or wrote, with or without a fence around it. */
export function findReport(text: string): Report | undefined {
  const key = text.lastIndexOf('"run_status"');
  const starts = [...text.slice(0, Math.max(key, 0)).matchAll(/\{/g)].slice(-50).reverse();
  return starts.map(({ index }) => WrittenReport.safeParse(parse(text.slice(index))).data).find(Boolean);
}
