import type { ReactNode } from "react";

/** What stands between backticks, and a command of the connector that ends the text. */
const COMMAND = /`([^`\n]+)`|(?<=: )(agent-connector [^,\n]+)$/;

/** An error's words, with the commands in them set apart, to be selected with one click. */
export function Advice({ text }: { text: string }): ReactNode {
  return text.split(COMMAND).map((part, index) =>
    index % 3 === 0 || !part ? (
      part
    ) : (
      <code key={index} className="rounded-sm bg-ink/6 box-decoration-clone px-1 text-xs text-ink select-all">
        {part}
      </code>
    ),
  );
}
