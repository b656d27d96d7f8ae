import { type Rule, RULE_TOOLS } from "@muster/connector/protocol";
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../../../_ui/button";
import { Input, Select } from "../../../_ui/field";

const ACTIONS: Record<Rule["action"], string> = { deny: "Deny", ask: "Always ask" };
const SUBJECTS: Record<Rule["on"], { name: string; example: string }> = {
  command: { name: "to run", example: "git push" },
  path: { name: "to read or change", example: "secrets/**" },
  write: { name: "to change", example: "migrations/**" },
  tool: { name: "to use the tool", example: "" },
};

function RuleRow({ rule, name, onChange }: { rule: Rule; name: string; onChange: (rule?: Rule) => void }): ReactNode {
  const pattern = {
    "aria-label": `Pattern of ${name}`,
    value: rule.pattern,
    onChange: ({ target }: { target: { value: string } }) => onChange({ ...rule, pattern: target.value }),
  };
  const changeSubject = (on: Rule["on"]): void =>
    onChange({ ...rule, on, pattern: on === "tool" ? "fetch" : rule.on === "tool" ? "" : rule.pattern });
  return (
    <li className="grid grid-cols-[7.5rem_minmax(0,1fr)_auto] items-center gap-2 sm:grid-cols-[7.5rem_10.5rem_minmax(0,1fr)_auto]">
      <Select
        aria-label={`Action of ${name}`}
        value={rule.action}
        onChange={({ target }) => onChange({ ...rule, action: target.value as Rule["action"] })}
      >
        {Object.entries(ACTIONS).map(([action, label]) => (
          <option key={action} value={action}>
            {label}
          </option>
        ))}
      </Select>
      <Select
        aria-label={`Subject of ${name}`}
        className="max-sm:col-span-2"
        value={rule.on}
        onChange={({ target }) => changeSubject(target.value as Rule["on"])}
      >
        {Object.entries(SUBJECTS).map(([on, subject]) => (
          <option key={on} value={on}>
            {subject.name}
          </option>
        ))}
      </Select>
      {rule.on === "tool" ? (
        <Select className="max-sm:col-span-2" {...pattern}>
          {RULE_TOOLS.map((tool) => (
            <option key={tool}>{tool}</option>
          ))}
        </Select>
      ) : (
        <Input
          required
          maxLength={300}
          autoCapitalize="none"
          spellCheck={false}
          className="font-mono max-sm:col-span-2"
          placeholder={SUBJECTS[rule.on].example}
          {...pattern}
        />
      )}
      <IconButton icon={X} label={`Remove ${name}`} className="disabled:invisible" onClick={() => onChange()} />
    </li>
  );
}

interface RuleListProps {
  rules: Rule[];
  editable: boolean;
  onChange: (rules: Rule[]) => void;
}

export function RuleList({ rules, editable, onChange }: RuleListProps): ReactNode {
  return (
    <div className="space-y-2">
      <div>
        <h3 className="font-medium">Rules</h3>
        <p className="text-xs text-muted">
          {rules.length > 0 || editable
            ? "They hold under every preset, and no remembered approval lifts them."
            : "None."}
        </p>
      </div>
      {rules.length > 0 && (
        <ul aria-label="Rules" className="space-y-2 max-sm:space-y-5">
          {rules.map((rule, index) => (
            <RuleRow
              key={index}
              rule={rule}
              name={`rule ${index + 1}`}
              onChange={(changed) => onChange(rules.toSpliced(index, 1, ...(changed ? [changed] : [])))}
            />
          ))}
        </ul>
      )}
      {editable && (
        <Button size="small" onClick={() => onChange([...rules, { action: "deny", on: "command", pattern: "" }])}>
          <Plus /> Add a rule
        </Button>
      )}
    </div>
  );
}
