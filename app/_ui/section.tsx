import type { ReactNode } from "react";

export function Section({ title, lead, children }: { title: string; lead?: string; children: ReactNode }): ReactNode {
  return (
    <section className="mb-10">
      <h2 className="text-base font-medium">{title}</h2>
      {lead && <p className="text-muted">{lead}</p>}
      <div className="mt-3 space-y-3">{children}</div>
    </section>
  );
}
