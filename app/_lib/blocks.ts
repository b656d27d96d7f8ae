/** Past this, a block is cut even where Markdown has no border, so that streaming never re-parses much. */
export const MAX_BLOCK_CHARS = 4000;
/** Code and tables read badly when cut, so they get more room. */
const MAX_UNBROKEN_CHARS = 16_000;

const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/;

interface Fence {
  opening: string;
  marker: string;
}

function closes(fence: Fence, line: string): boolean {
  const text = line.trim();
  return FENCE.test(line) && text.startsWith(fence.marker) && /^(`+|~+)$/.test(text);
}

/** Lines with their endings; one longer than a block comes in pieces, cut after a space where it has one. */
const PIECE = new RegExp(
  `[^\\n]{0,${MAX_BLOCK_CHARS}}(?:\\n|$)|[^\\n]{1,${MAX_BLOCK_CHARS}} |[^\\n]{1,${MAX_BLOCK_CHARS}}`,
  "gu",
);

/**
 * Cuts Markdown into blocks that render alone. More text can change only the last block, so a stream splits just that
 * one again.
 */
export function splitBlocks(text: string): string[] {
  const blocks: string[] = [];
  let block = "";
  let fence: Fence | undefined;
  let afterBlank = false;

  for (const line of text.match(PIECE) ?? []) {
    const limit = fence || line.startsWith("|") ? MAX_UNBROKEN_CHARS : MAX_BLOCK_CHARS;
    const closing = fence !== undefined && closes(fence, line);
    const startsBlock = !fence && afterBlank && /^\S/.test(line) && block.trim() !== "";
    if (line && (startsBlock || (block.length >= limit && !closing))) {
      blocks.push(block);
      block = fence?.opening ?? "";
    }
    block += line;
    afterBlank = line.trim() === "";

    const marker = FENCE.exec(line)?.[1];
    if (closing) fence = undefined;
    else if (!fence && marker) fence = { opening: line, marker };
  }
  return block ? [...blocks, block] : blocks;
}
