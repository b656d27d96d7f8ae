// Gathers facts on a topic, analyses them and writes a report. No stage starts on a result that failed its check.
//
//   agent-connector workflows run research-pipeline --input '{"topic": "how errors are handled"}'
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { workflow } from "@muster/connector";

const MAX_TRIES = 2;

const Verdict = {
  type: "object",
  properties: { passes: { type: "boolean" }, problem: { type: "string" } },
  required: ["passes", "problem"],
};

const Analysis = {
  type: "object",
  properties: {
    findings: { type: "array", items: { type: "string" }, minItems: 1 },
    openQuestions: { type: "array", items: { type: "string" } },
  },
  required: ["findings", "openQuestions"],
};

const Report = { type: "object", properties: { markdown: { type: "string", minLength: 1 } }, required: ["markdown"] };

/** Runs a stage, has a model judge the result, and gives the stage another go with the criticism. */
async function checked(w, stage, standard, attempt) {
  let feedback = "";
  for (let tries = 1; tries <= MAX_TRIES; tries++) {
    const { output } = await attempt(feedback);
    const { output: verdict } = await w.think({
      prompt: `Check this work against the standard: ${standard} If it falls short, say why in "problem".`,
      input: output,
      schema: Verdict,
    });
    w.log(verdict.passes ? `${stage}: passed` : `${stage}: ${verdict.problem}`);
    if (verdict.passes) return output;
    feedback = `\n\nAn earlier attempt fell short: ${verdict.problem}`;
  }
  throw new Error(`${stage} failed its check ${MAX_TRIES} times. Narrow the topic, or start over with --fresh.`);
}

const result = await workflow("research-pipeline", async (w) => {
  const topic = w.input?.topic ?? "what this folder holds, and how it is organised";

  const notes = await checked(w, "Gather", `It states facts on "${topic}", and where each was found.`, (feedback) =>
    w.invoke(`Gather facts on: ${topic}\nAnswer with notes that name the source of each. Change nothing.${feedback}`),
  );
  await writeFile(join(w.resultsDir, "notes.md"), notes);

  const analysis = await checked(w, "Analyse", "The findings are specific, and none contradicts another.", (feedback) =>
    w.think({
      prompt: `Draw findings and open questions from these notes.${feedback}`,
      input: notes,
      schema: Analysis,
    }),
  );

  const { markdown } = await checked(w, "Synthesise", `It is a clear report on "${topic}".`, (feedback) =>
    w.think({ prompt: `Write a short report on: ${topic}${feedback}`, input: analysis, schema: Report }),
  );
  await writeFile(join(w.resultsDir, "report.md"), markdown);
  return markdown;
});

console.log(result);
