import type { ReactNode } from "react";

export function Logo({ className }: { className: string }): ReactNode {
  return (
    <svg viewBox="0 0 32 32" aria-hidden className={className}>
      <rect width="32" height="32" rx="8" className="fill-accent" />
      <path d="M9 10v12M16 15v7M23 10v12" stroke="#fff" strokeWidth="3.5" strokeLinecap="round" />
    </svg>
  );
}
