import { clip } from "@muster/connector/protocol";

const TITLE_CHARS = 60;

/** Names a thread after its first line of words, less the mentions that it starts with. */
export function titleFrom(message: string): string {
  const lines = message.replace(/^(\s*@[\w-]+[,:]?)+/, "").split("\n");
  const line = lines.find((text) => !text.startsWith("```") && /[\p{L}\p{N}]/u.test(text)) ?? "New thread";
  return clip(
    line
      .replace(/^[#>*\s-]+|[`*]/g, "")
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim(),
    TITLE_CHARS,
  );
}
