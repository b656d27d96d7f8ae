import Link from "next/link";
import { useSearchParams } from "next/navigation";
import type { ComponentProps, ReactNode } from "react";

export function messageUrl(seq: number): string {
  return `${location.origin}${location.pathname}?message=${seq}`;
}

/** The number of the message that the address leads to. */
export function useLinkedSeq(): number | undefined {
  const seq = useSearchParams().get("message") ?? "";
  return /^[1-9]\d{0,8}$/.test(seq) ? Number(seq) : undefined;
}

export function showLatest(): void {
  if (location.search) history.pushState(null, "", location.pathname);
}

/** To a message in the thread that is open. */
export function MessageLink({ seq, ...props }: { seq: number } & Omit<ComponentProps<typeof Link>, "href">): ReactNode {
  return <Link href={`?message=${seq}`} prefetch={false} scroll={false} {...props} />;
}
