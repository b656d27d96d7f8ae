import { createCssVariablesTheme, createHighlighterCoreSync, type LanguageInput, type ThemedToken } from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";

/** Each grammar is a download of its own, under the names that people put after a fence. */
const GRAMMARS: [names: string[], load: LanguageInput][] = [
  [["tsx", "ts", "typescript", "js", "javascript", "jsx", "mjs"], () => import("shiki/langs/tsx.mjs")],
  [["shellscript", "sh", "bash", "shell", "zsh", "console"], () => import("shiki/langs/shellscript.mjs")],
  [["python", "py"], () => import("shiki/langs/python.mjs")],
  [["jsonc", "json", "jsonl"], () => import("shiki/langs/jsonc.mjs")],
  [["yaml", "yml"], () => import("shiki/langs/yaml.mjs")],
  [["toml"], () => import("shiki/langs/toml.mjs")],
  [["diff", "patch"], () => import("shiki/langs/diff.mjs")],
  [["go"], () => import("shiki/langs/go.mjs")],
  [["rust", "rs"], () => import("shiki/langs/rust.mjs")],
  [["c", "h", "cpp", "c++"], () => import("shiki/langs/c.mjs")],
  [["csharp", "cs"], () => import("shiki/langs/csharp.mjs")],
  [["java"], () => import("shiki/langs/java.mjs")],
  [["kotlin", "kt"], () => import("shiki/langs/kotlin.mjs")],
  [["swift"], () => import("shiki/langs/swift.mjs")],
  [["sql"], () => import("shiki/langs/sql.mjs")],
  [["css"], () => import("shiki/langs/css.mjs")],
  [["xml", "html", "svg"], () => import("shiki/langs/xml.mjs")],
  [["docker", "dockerfile"], () => import("shiki/langs/docker.mjs")],
];

/** A grammar is compiled within its first line's time, for which the default of half a second is too short when busy. */
const LINE_LIMITS = { tokenizeMaxLineLength: 1000, tokenizeTimeLimit: 5000 };

const theme = createCssVariablesTheme({ name: "muster", variablePrefix: "--code-" });
const highlighter = createHighlighterCoreSync({
  themes: [theme],
  langs: [],
  engine: createJavaScriptRegexEngine({ forgiving: true }),
});

/** Tokens by line, or nothing for a language with no grammar here. */
export async function highlight(code: string, language: string): Promise<ThemedToken[][] | undefined> {
  const grammar = GRAMMARS.find(([names]) => names.includes(language.toLowerCase()));
  if (!grammar) return undefined;
  const [[lang], load] = grammar;
  await highlighter.loadLanguage(load);
  return highlighter.codeToTokensBase(code, { lang, theme: "muster", ...LINE_LIMITS });
}
