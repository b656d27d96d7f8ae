import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Select } from "./field";

interface Choice {
  id: string;
  name: string;
}

/** Next's router follows the history, and this way asks the server for nothing. */
export function showFilters(params: URLSearchParams): void {
  history.replaceState(null, "", params.size > 0 ? `?${params}` : location.pathname);
}

interface FilterProps {
  label: string;
  choices: readonly Choice[];
  /** What choosing nothing means, if not "any". */
  unset?: string;
}

/** A choice that is kept in the page's address, under its label in lower case. */
export function Filter({ label, choices, unset }: FilterProps): ReactNode {
  const params = useSearchParams();
  const key = label.toLowerCase();
  const value = params.get(key) ?? "";
  const names = new Map(choices.map(({ id, name }) => [id, name]));
  if (value && !names.has(value)) names.set(value, `Unknown ${key}`);

  function choose(id: string): void {
    const next = new URLSearchParams(params);
    if (id) next.set(key, id);
    else next.delete(key);
    showFilters(next);
  }

  return (
    <Select
      small
      aria-label={label}
      className={`max-w-48 ${value ? "text-accent-ink *:border-accent/50" : "text-soft"}`}
      value={value}
      onChange={({ target }) => choose(target.value)}
    >
      <option value="">{unset ?? `Any ${key}`}</option>
      {[...names].map(([id, name]) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </Select>
  );
}
