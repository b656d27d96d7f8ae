import assert from "node:assert/strict";
import { Command, Option } from "commander";
import * as z from "zod";
import useScratchFolder from "../../scripts/testing/scratch-folder";
import { SERVER_CLI } from "../fixtures/server";
import { withMutant } from "./mutant";
import { runTrial } from "./trial";
import { DATABASES } from "./world";

const Options = z.object({
  seed: z.coerce.number().int().default(1),
  faults: z.coerce.number().int().positive().default(50),
  database: z.enum(DATABASES).default("embedded"),
  silence: z.coerce.number().positive().default(60),
  mutate: z.boolean().default(false),
});
type Options = z.infer<typeof Options>;

function run({ mutate, ...options }: Options, log: (line: string) => void): Promise<string> {
  const against = (program: string): Promise<string> => runTrial({ ...options, program, log });
  return mutate ? withMutant(against) : against(SERVER_CLI);
}

async function report(options: Options, outcome: Promise<string>): Promise<void> {
  const { database, seed, faults, silence, mutate } = options;
  const title = `--database ${database} --seed ${seed} --faults ${faults} --silence ${silence}${mutate ? " --mutate" : ""}`;
  try {
    console.log(`Passed: ${title}\n  ${await outcome}`);
  } catch (error) {
    console.error(`Failed: ${title}\n`, error);
    process.exitCode = 1;
  }
}

/** Every kind of fault once, and the proof that the harness can fail. Trials mostly wait, so they share the time. */
async function runShortSet(): Promise<void> {
  const quiet = (): void => undefined;
  const base = { silence: 2, mutate: false };
  const sound: Options[] = [
    { ...base, database: "embedded", seed: 1, faults: 15 },
    { ...base, database: "cluster", seed: 2, faults: 20 },
  ];
  // This seed begins by killing the database, and the trial ends at the first loss.
  const mutant: Options = { ...base, database: "embedded", seed: 67, faults: 90, mutate: true };
  const caught = assert.rejects(run(mutant, quiet), /Acknowledged and lost/).then(() => "The mutant was caught.");
  await Promise.all([...sound.map((options) => report(options, run(options, quiet))), report(mutant, caught)]);
}

const command = new Command("npm run test:faults --")
  .description("Breaks a running Muster at random, and checks its promises. With no option, runs the short set of CI.")
  .option("--seed <number>", "decides the faults and the requests (1)")
  .option("--faults <count>", "how many (50)")
  .addOption(new Option("--database <kind>", "a cluster is two servers, Postgres and Redis").choices(DATABASES))
  .option("--silence <seconds>", "how long a half-open connection stays silent (60)")
  .option("--mutate", "use a server that acknowledges before it commits, which must fail")
  .parse();
const parsed = Options.safeParse(command.opts());
const options = parsed.success ? parsed.data : command.error(z.prettifyError(parsed.error));

const removeScratch = await useScratchFolder();
await (Object.keys(command.opts()).length === 0 ? runShortSet() : report(options, run(options, console.log)));
await removeScratch();
process.exit();
