const PREFERRED = ["codex", "claude", "opencode"];
const CUE = String.raw`(?:^\s*|\b(?:use|using|with|via|ask|have|let|tell|get)\s+(?:the\s+)?)@?`;

/** Not part of a longer word, a file name or a path. */
function namePattern(type: string): string {
  return String.raw`(?<![\w./-])${type.replace(/^open/, "open[ -]?")}(?:-(?:code|cli))?(?![\w/-]|\.\w)`;
}

/**
 * The client that a sentence asks for ("use codex to ..."), else an installed one that it merely names, else the
 * first installed one by preference.
 */
export function chooseClient(sentence: string, types: string[], installed: string[]): string | undefined {
  const firstFound = (candidates: string[], before: string): string | undefined =>
    candidates
      .map((type) => ({ type, at: sentence.search(new RegExp(before + namePattern(type), "i")) }))
      .filter(({ at }) => at >= 0)
      .sort((a, b) => a.at - b.at)[0]?.type;
  return (
    firstFound(types, CUE) ??
    firstFound(installed, "") ??
    PREFERRED.find((type) => installed.includes(type)) ??
    installed[0]
  );
}
