import type { ReactNode } from "react";
import { Logo } from "./logo";

interface GateProps {
  title: string;
  lead?: ReactNode;
  children?: ReactNode;
}

/** A page outside any workspace. */
export function Gate({ title, lead, children }: GateProps): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh w-full max-w-sm flex-col px-5 pt-[min(16dvh,9rem)] pb-10">
      <title>{title}</title>
      <Logo className="mx-auto size-10" />
      <h1 className="mt-5 text-center text-xl font-semibold tracking-tight">{title}</h1>
      {lead && <p className="mt-1.5 text-center text-balance text-muted">{lead}</p>}
      <div className="mt-7 grid">{children}</div>
    </main>
  );
}
