import type { Config } from "../state/config";
import { secretsCopiedFrom } from "./changes/censor";
import type { RunOrder } from "./order";
import { secretsIn } from "./redaction";

/** The values that a run could come across, and that its journal must not hold. */
export function knownSecrets({ env, agents, secretNames, projects }: Config, job: RunOrder["job"]): string[] {
  const given = [...Object.values(env), ...agents.map((agent) => agent.env)].flatMap((variables) =>
    secretsIn(variables, secretNames),
  );
  // A development password such as `postgres` is also a word, and blanking it would spoil every answer.
  const ambient = [process.env, job?.env ?? {}]
    .flatMap((variables) => secretsIn(variables))
    .concat(projects.flatMap(secretsCopiedFrom))
    .filter((value) => !/^[a-z]+$/.test(value));
  return [...given, ...ambient];
}
