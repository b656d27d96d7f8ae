/** One file of a round's change, uncut and unredacted. A rename is a deletion and an addition. */
export interface FileChange {
  path: string;
  /** The text on either side, or undefined where there is no file. */
  before: string | undefined;
  after: string | undefined;
  /** The lines that the file did not have before. */
  added: string[];
  /** As git counts lines. Both are 0 for a binary file, and for one that only moved. */
  additions: number;
  deletions: number;
  /** For an addition or deletion that is half of moving a file unchanged. */
  isMoved: boolean;
  /** Why a checkout elsewhere would not have what this one has. */
  unfit?: string;
}

/** The repository as it was before the round. */
export interface BaseFiles {
  paths: string[];
  /** Empty for a file that is not there. */
  read(path: string): Promise<string>;
}

const BUILD_TEXT =
  /(^|\/)((requirements|constraints)[^/]*(\/[^/]+)?|[^/]*-requirements|CMakeLists|runtime|robots)\.txt$/i;
const DOC_NAME = /(^|\/)(readme|licen[cs]e|changelog|changes|authors|contributing|notice|copying)(-\w+)?$/i;
const DOC_TYPE = /\.(md|mdx|markdown|rst|adoc|txt)$/i;

export function isDoc(path: string): boolean {
  return (
    !BUILD_TEXT.test(path) && (/^(docs?|documentation)\//i.test(path) || DOC_NAME.test(path) || DOC_TYPE.test(path))
  );
}

const CODE = /\.(py|[cm]?[jt]sx?|go|rs|rb|java|kt|php|cs|swift|c|cc|cpp|sh|bats|t)$/;
const TEST_PLACE = /(^|\/)(tests?|specs?|__tests__)\/|(^|[/._-])(tests?|spec)[._-][^/]*$/i;

export function isTest(path: string): boolean {
  return CODE.test(path) && TEST_PLACE.test(path);
}

/** A few of many findings, as one sentence or more. */
export function few(items: string[], separator = ", "): string {
  return items.slice(0, 5).join(separator) + (items.length > 5 ? ` (and ${items.length - 5} more)` : "");
}

export function describeChanges(files: FileChange[]): string {
  const lines = (side: "additions" | "deletions"): number => files.reduce((sum, file) => sum + file[side], 0);
  return `${files.length} ${files.length === 1 ? "file" : "files"}, +${lines("additions")} -${lines("deletions")}`;
}
