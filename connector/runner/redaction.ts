const MARK = "[redacted]";
const MIN_SECRET_LENGTH = 8;
const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|(^|_)(PASS|PAT|COOKIE))(_|$)/i;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/]+)@/;

/** How the keys of well-known services begin. Muster's own are `mst_` and `msd_`. */
const KEY_PREFIXES = [
  "sk-",
  "sk_live_",
  "ghp_",
  "gho_",
  "ghs_",
  "github_pat_",
  "glpat-",
  "xoxb-",
  "xoxp-",
  "AKIA",
  "AIza",
  "mst_",
  "msd_",
];
const KEY_START = `(?<![A-Za-z0-9-])(?:${KEY_PREFIXES.join("|")})`;
const UNFINISHED_KEY = new RegExp(`${KEY_START}[\\w-]{1,500}$`, "g");

/** A stream lets this many characters of a possible secret pass, so that ordinary text is never held back. */
const HARMLESS_START = 3;

/** The values of variables that are named like secrets or are in `secretNames`, and the passwords in addresses. */
export function secretsIn(env: Record<string, string | null | undefined>, secretNames: string[] = []): string[] {
  return Object.entries(env).flatMap(([name, value]) => {
    if (!value) return [];
    return SECRET_NAME.test(name) || secretNames.includes(name) ? value : (URL_PASSWORD.exec(value)?.[1] ?? []);
  });
}

export class Redactor {
  private readonly secrets: string[];
  private readonly pattern: RegExp;
  /** The last characters that the stream has let pass, and what it holds back. */
  private passed = "";
  private held = "";

  constructor(secrets: string[]) {
    this.secrets = secrets.filter((secret) => secret.length >= MIN_SECRET_LENGTH).sort((a, b) => b.length - a.length);
    const literals = this.secrets.map((secret) => RegExp.escape(secret));
    // The digit or capital keeps names such as `sk-learn-pipeline-example` readable.
    this.pattern = new RegExp([...literals, `${KEY_START}(?=[a-z_-]{0,500}[A-Z0-9])[\\w-]{16,}`].join("|"), "g");
  }

  /** Redacts every string within a JSON value. */
  scrub<Value>(value: Value): Value {
    const revive = (_key: string, part: unknown): unknown =>
      typeof part === "string" ? part.replace(this.pattern, MARK) : part;
    return JSON.parse(JSON.stringify(value), revive) as Value;
  }

  /** The next piece of a stream, less an ending that may turn out to be the start of a secret. */
  push(chunk: string): string {
    const text = this.passed + this.held + chunk;
    return this.release(text, this.holdFrom(text));
  }

  flush(): string {
    const text = this.passed + this.held;
    return this.release(text, text.length);
  }

  private get searchFrom(): number {
    return Math.max(0, this.passed.length - HARMLESS_START);
  }

  private holdFrom(text: string): number {
    UNFINISHED_KEY.lastIndex = this.searchFrom;
    let from = UNFINISHED_KEY.exec(text)?.index ?? text.length;
    for (const secret of [...this.secrets, ...KEY_PREFIXES]) {
      const head = secret.slice(0, HARMLESS_START + 1);
      let index = text.indexOf(head, Math.max(this.searchFrom, text.length - secret.length));
      while (index >= 0 && !secret.startsWith(text.slice(index))) index = text.indexOf(head, index + 1);
      if (index >= 0 && text.length - index > HARMLESS_START) from = Math.min(from, index);
    }
    return from;
  }

  private release(text: string, holdFrom: number): string {
    let done = this.passed.length;
    let output = "";
    this.pattern.lastIndex = this.searchFrom;
    for (let match = this.pattern.exec(text); match && match.index < holdFrom; match = this.pattern.exec(text)) {
      output += text.slice(done, match.index) + MARK;
      done = this.pattern.lastIndex;
    }
    const cut = Math.max(done, holdFrom);
    this.passed = text.slice(Math.max(0, cut - HARMLESS_START - 1), cut);
    this.held = text.slice(cut);
    return output + text.slice(done, cut);
  }
}
