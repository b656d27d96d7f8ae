import { join } from "node:path";
import { parseEnv } from "node:util";
import type { Checkout, RawPath } from "../../git/checkout";
import type { Censor } from "../../git/diff";
import { type Change, filteredIn } from "../../git/trees";
import { readText } from "../../platform/files";
import { holdsSecrets } from "../../policy/sensitive";
import type { ProjectConfig } from "../../state/config";
import { type Redactor, secretsIn } from "../redaction";

const ENV_FILE = /(^|[\\/.])env(\.[^\\/]+)?$/;

/** A file that cannot be read is not copied either. */
function textOf(file: string): string {
  try {
    return readText(file);
  } catch {
    return "";
  }
}

/** The secrets in the `.env` files that worktrees get, which a setup command or a check may print. */
export function secretsCopiedFrom({ path, copy = [] }: ProjectConfig): string[] {
  return copy.filter((name) => ENV_FILE.test(name)).flatMap((name) => secretsIn(parseEnv(textOf(join(path, name)))));
}

export function censorWith(redactor: Redactor, hidden = new Set<string>()): Censor {
  return { hidesFile: (path) => hidden.has(path) || holdsSecrets(`/${path}`), scrub: (text) => redactor.scrub(text) };
}

/** Also hides the files in `ignored`, and those with a filter, which may be what encrypts them. */
export async function censorFor(
  checkout: Checkout,
  redactor: Redactor,
  changes: Change[],
  ignored: RawPath[],
): Promise<Censor> {
  const hidden = [...ignored, ...(await filteredIn(checkout, changes))];
  return censorWith(redactor, new Set(hidden.map((path) => checkout.name(path))));
}
