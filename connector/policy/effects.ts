/** What a tool call would do. A path is real and absolute, or null where it cannot be told. */
export type Effect =
  /** `list` sees names alone. `deep` reaches all that a folder holds. */
  | { type: "list" | "read" | "write"; path: string | null; deep?: boolean }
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
  | { type: "fetch" }
  /** A tool that Muster does not know. */
  | { type: "other" }
  | { type: "unparsed"; why: string };
