import type { Question } from "@muster/connector/protocol";
import { useId, type ReactNode } from "react";
import { Input } from "../_ui/field";

export interface Reply {
  chosen: string[];
  text: string;
}

export const NO_REPLY: Reply = { chosen: [], text: "" };

interface QuestionFieldProps {
  question: Question;
  reply: Reply;
  disabled: boolean;
  onChange: (reply: Reply) => void;
}

/** Where only one answer is wanted, an option and free text replace each other. */
export function QuestionField({ question, reply, disabled, onChange }: QuestionFieldProps): ReactNode {
  const name = useId();
  const { text, options, multiple } = question;
  const kept = multiple ? reply : NO_REPLY;

  function choose(label: string, checked: boolean): void {
    const others = kept.chosen.filter((chosen) => chosen !== label);
    onChange({ ...kept, chosen: checked ? [...others, label] : others });
  }

  return (
    <fieldset disabled={disabled} className="min-w-0 space-y-1.5 wrap-anywhere">
      <legend className="text-base font-medium">{text}</legend>
      {options.map(({ label, description }, index) => (
        <label
          key={index}
          className="flex cursor-pointer items-start gap-2.5 rounded-md border px-2.5 py-1.5 hover:bg-hover has-checked:border-accent has-checked:bg-accent/6"
        >
          <input
            type={multiple ? "checkbox" : "radio"}
            name={name}
            className="mt-0.75 size-3.5 shrink-0"
            checked={reply.chosen.includes(label)}
            onChange={({ target }) => choose(label, target.checked)}
          />
          <span>
            {label}
            {description && <span className="block text-xs text-muted">{description}</span>}
          </span>
        </label>
      ))}
      <Input
        aria-label="Your own answer"
        placeholder={options.length > 0 ? "Or write your own answer" : "Write your answer"}
        value={reply.text}
        onChange={({ target }) => onChange({ ...kept, text: target.value })}
      />
    </fieldset>
  );
}
