export interface FileEffect {
  /** `list` sees names alone. */
  type: "list" | "read" | "write";
  /** Real and absolute, or null where it cannot be told. */
  path: string | null;
  /** The path as it was named, where that leads through a link. */
  alias?: string;
  /** It reaches all that the folder holds. */
  deep?: boolean;
}

/** What a tool call would do. */
export type Effect =
  | FileEffect
  /** One part of a command line. */
  | {
      type: "run";
      /** The program and its arguments, without quotes. Null stands for what a variable or a substitution hides. */
      words: (string | null)[];
      /** The folder that it runs in. */
      cwd: string | null;
      /** It sets variables for the program, as in `CI=1 npm test`. */
      assigns: boolean;
      /** It is known to do nothing but the reads that are listed beside it. */
      onlyReads: boolean;
    }
  /** What a shell does itself, such as variables, loops and functions. */
  | { type: "logic" }
  | { type: "fetch" }
  /** A tool that Muster does not know. */
  | { type: "other" }
  | { type: "unparsed"; why: string };

export function namesOf({ path, alias }: FileEffect): string[] {
  return [path ?? [], alias ?? []].flat();
}
