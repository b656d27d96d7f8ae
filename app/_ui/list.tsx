import type { ReactNode } from "react";

export function List({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <ul aria-label={label} className="divide-y rounded-xl border bg-raised shadow-control">
      {children}
    </ul>
  );
}

interface ListRowProps {
  icon: ReactNode;
  title: string;
  badge?: ReactNode;
  /** Shown in one line, but for those that are absent. */
  facts: ReactNode[];
  actions?: ReactNode;
  children?: ReactNode;
}

export function ListRow({ icon, title, badge, facts, actions, children }: ListRowProps): ReactNode {
  return (
    <li className="px-4 py-3">
      <div className="flex items-center gap-3">
        {icon}
        <div className="min-w-0 flex-1 wrap-anywhere">
          <p className="flex flex-wrap items-center gap-x-2.5 font-medium">
            <span>{title}</span>
            {badge}
          </p>
          <p className="text-xs text-muted">
            {facts.filter(Boolean).map((fact, index) => (
              <span key={index}>
                {index > 0 && " · "}
                {fact}
              </span>
            ))}
          </p>
        </div>
        {actions && <div className="flex shrink-0 items-center gap-1.5">{actions}</div>}
      </div>
      {children}
    </li>
  );
}
