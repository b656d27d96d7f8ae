import { type AndOr, type Command, forEachChild, parse, type Redirect, type SyntaxNode } from "unbash";
import type { Effect } from "../effects";
import type { Files } from "../files";
import { commandEffects } from "./command";
import { expand, folderVariable } from "./words";

/** The syntax that does nothing of its own. Anything else can compute, assign or change what a later word means. */
const INERT =
  /^(Script|Statement|CompoundList|Pipeline|Negation|AndOr|Subshell|BraceGroup|Redirected|Redirect|FileDescriptor|Command|CommandExpansion|Word|Literal|SingleQuoted|DoubleQuoted|Glob|BraceExpansion|Here\w+)$/;
const HARMLESS_SETTING = /^(LC_ALL|LANG|NO_COLOR)=[\w.-]*$/;
const MAX_FOLDERS = 8;

/** Each folder that the shell may be in after a command has succeeded, and after it has failed. */
type Outcome = Record<"ok" | "failed", Files[]>;

const either = (folders: Files[]): Outcome => ({ ok: folders, failed: folders });

function union(...lists: Files[][]): Files[] {
  const all = [...new Map(lists.flat().map((files) => [files.cwd, files])).values()];
  return all.length > MAX_FOLDERS ? all.slice(0, 1).map((files) => files.within(null)) : all;
}

/** Follows a script as far as can be done without running it, and gathers the effects of all its parts. */
class Reading {
  readonly effects: Effect[] = [];
  private hasLinked = false;

  visit(node: SyntaxNode, from: Files[]): Outcome {
    if (!isInert(node, from)) this.effects.push({ type: "logic" });
    if (node.type === "AndOr") return this.chain(node, from);
    if (node.type === "Command") return this.command(node, from);
    if (node.type === "Redirect") this.redirect(node, from);
    if (node.type === "Redirected") {
      for (const redirect of node.redirects) this.visit(redirect, from);
      return this.visit(node.command, from);
    }
    if (node.type === "Script" && node.errors?.[0]) {
      this.effects.push({ type: "unparsed", why: `The command cannot be parsed: ${node.errors[0].message}.` });
    }
    if (/^(CommandExpansion|ProcessSubstitution)$/.test(node.type) && !("script" in node && node.script)) {
      this.effects.push({ type: "unparsed", why: "The command is nested too deeply to be parsed." });
    }

    const isSequence = /^(Script|CompoundList|BraceGroup|Subshell)$/.test(node.type);
    const surelyRuns = isSequence || (node.type === "Statement" && !node.background);
    let folders = from;
    forEachChild(node, (child) => {
      const { ok, failed } = this.visit(child, folders);
      folders = union(surelyRuns ? [] : folders, ok, failed);
    });
    if (/^(Subshell|CommandExpansion|ProcessSubstitution)$/.test(node.type)) return either(from);
    if (!/^(For|ArithmeticFor|While|Select|Function)$/.test(node.type) || folders.length === from.length) {
      return either(folders);
    }
    // What repeats a `cd` can end up anywhere.
    const anywhere = from.slice(0, 1).map((files) => files.within(null));
    forEachChild(node, (child) => void this.visit(child, anywhere));
    return either(anywhere);
  }

  private chain({ commands, operators }: AndOr, from: Files[]): Outcome {
    return commands.reduce<Outcome>(
      (before, command, index) => {
        const isOr = operators[index - 1] === "||";
        const [runsIn, skipsIn] = isOr ? [before.failed, before.ok] : [before.ok, before.failed];
        // A part is judged even where it should never be reached.
        const { ok, failed } = this.visit(command, runsIn.length > 0 ? runsIn : from);
        return isOr ? { ok: union(skipsIn, ok), failed } : { ok, failed: union(skipsIn, failed) };
      },
      { ok: from, failed: [] },
    );
  }

  private command(node: Command, from: Files[]): Outcome {
    const isUntouched = this.effects.every((effect) => effect.type !== "run" || effect.onlyReads);
    forEachChild(node, (child) => void this.visit(child, from));
    const { name, args, prefix } = node;
    if (!name) return either(from);
    const assigns = prefix.some((part) => part.type === "Assignment" && !HARMLESS_SETTING.test(part.text));
    const outcomes = from.map((files): Outcome => {
      const words = [name, ...args].flatMap((word) => (word.type === "Word" ? expand(word, files) : word.text));
      const [program, target = files.home, ...more] = words;
      if (program === "cd" && !assigns) {
        const moved = files.within(more.length > 0 || /^[-+]/.test(target ?? "") ? null : target);
        this.effects.push({ type: "run", words, cwd: files.list(".").path, assigns, onlyReads: true }, moved.list("."));
        return { ok: [moved], failed: isUntouched && moved.canEnter() ? [] : [files] };
      }
      this.add(commandEffects({ words, assigns, files, interpret: (script) => scriptEffects(script, files) }));
      this.hasLinked ||= program === "ln";
      const mayMove = /^(cd|pushd|popd)$/.test((/^(builtin|command)$/.test(program ?? "") ? target : program) ?? "");
      return either([mayMove ? files.within(null) : files]);
    });
    return { ok: union(...outcomes.map(({ ok }) => ok)), failed: union(...outcomes.map(({ failed }) => failed)) };
  }

  private redirect({ operator, target }: Redirect, from: Files[]): void {
    if (!target || (operator.endsWith("&") && /^(\d+|-)$/.test(target.text))) return;
    for (const files of from) {
      const paths = expand(target, files);
      this.add(paths.flatMap((path) => (operator.includes(">") ? files.write(path) : files.read(path))));
    }
  }

  /** A link that the script makes is not on the disk yet, so a later write may lead anywhere. */
  private add(effects: Effect[]): void {
    for (const effect of effects) this.effects.push(effect);
    if (this.hasLinked && effects.some(({ type }) => type === "write")) {
      this.effects.push({ type: "write", path: null });
    }
  }
}

function isInert(node: SyntaxNode, from: Files[]): boolean {
  switch (node.type) {
    case "Statement":
      return !node.background;
    case "Assignment":
      return HARMLESS_SETTING.test(node.text);
    case "SimpleExpansion":
    case "ParameterExpansion":
      return node.text === "$?" || from.every((files) => folderVariable(node.text, files));
    // To fish, this quote would not be closed.
    case "SingleQuoted":
      return !node.value.endsWith("\\");
    // zsh runs a pager for a bare redirection.
    case "Command":
      return node.name !== undefined;
    default:
      return INERT.test(node.type);
  }
}

export function scriptEffects(script: string, files: Files): Effect[] {
  const reading = new Reading();
  reading.visit(parse(script), [files]);
  // Shells disagree on what a control character separates.
  return /[^\P{Cc}\n\t]/u.test(script) ? [...reading.effects, { type: "logic" }] : reading.effects;
}
