import { clip } from "@muster/connector/protocol";

const TITLE_CHARS = 80;

/** Names a thread after its first sentence, less the mentions that it starts with. */
export function titleFrom(message: string): string {
  const lines = message.replace(/^(\s*@[\w-]+[,:]?)+/, "").split("\n");
  const line = lines.find((text) => !text.startsWith("```") && /[\p{L}\p{N}]/u.test(text)) ?? "New thread";
  const words = line.replace(/^[#>*\s-]+|[`*]/g, "").replace(/[\s\p{Cc}]+/gu, " ");
  return clip(words.replace(/(?<=\w{3})\. .*|(?<=\w\?) .*/, "").trim(), TITLE_CHARS);
}
