import copy from "copy-to-clipboard";
import { Check, Copy } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import { IconButton } from "./button";

/** Where a page has no clipboard, as over plain HTTP, copying goes through a selection and takes the focus. */
export function copyFrom(button: HTMLElement, text: string): Promise<boolean> {
  return copy(text, { format: "text/plain" }).finally(() => button.focus());
}

export function CopyButton({ text, what }: { text: string; what: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);

  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={copied ? "Copied" : `Copy ${what}`}
      className="[&_svg]:size-3.5"
      onClick={({ currentTarget }) => void copyFrom(currentTarget, text).then(setCopied)}
    />
  );
}

/** One line that is meant to be pasted somewhere else. */
export function CopyField({ text, what }: { text: string; what: string }): ReactNode {
  return (
    <div role="group" aria-label={what} className="flex items-start gap-1 rounded-lg border bg-sunken p-1.5 pl-3">
      <code className="min-w-0 flex-1 py-1 text-xs leading-5 wrap-anywhere select-all">{text}</code>
      <CopyButton text={text} what={what.toLowerCase()} />
    </div>
  );
}
