import { ChevronRight, CircleAlert, type LucideIcon, PanelLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { errorCode, explain } from "../../../_lib/errors";
import { Button, buttonClass, IconButton } from "../../../_ui/button";
import { Empty } from "../../../_ui/empty";
import { useInboxCount } from "../inbox/count";
import { useWorkspace } from "./workspace";

interface PageHeaderProps {
  title: string;
  parent?: { label: string; href: string };
  /** The page's controls. */
  children?: ReactNode;
}

export function PageHeader({ title, parent, children }: PageHeaderProps): ReactNode {
  const { name, openDrawer } = useWorkspace();
  const count = useInboxCount();
  return (
    <header className="flex h-12 shrink-0 items-center gap-2 border-b px-3 md:px-5">
      <title>{(count && `(${count}) `) + (title ? `${title} · ${name}` : name)}</title>
      <span className="relative flex md:hidden">
        <IconButton icon={PanelLeft} label="Menu" onClick={openDrawer} />
        {count && (
          <span
            role="img"
            aria-label={`${count} in the inbox`}
            className="pointer-events-none absolute top-1 right-1 size-2 rounded-full bg-accent ring-2 ring-surface"
          />
        )}
      </span>
      {parent && (
        <>
          <Link href={parent.href} className="font-medium text-muted hover:text-ink">
            {parent.label}
          </Link>
          <ChevronRight className="-mx-1 size-3.5 text-muted" />
        </>
      )}
      <h1 className="min-w-0 flex-1 truncate font-medium">{title}</h1>
      {children}
    </header>
  );
}

interface MissingProps {
  title: string;
  icon?: LucideIcon;
  /** Where to go instead, if not to the workspace's first page. */
  parent?: PageHeaderProps["parent"];
  children: ReactNode;
}

/** In place of a page's content that does not exist for this reader. */
export function Missing({ title, icon = CircleAlert, parent, children }: MissingProps): ReactNode {
  const { base } = useWorkspace();
  const back = (
    <Link href={parent?.href ?? base} className={buttonClass()}>
      Go to {parent?.label ?? "your workspace"}
    </Link>
  );
  return (
    <Empty icon={icon} title={title} action={back}>
      {children}
    </Empty>
  );
}

/** In place of a page's content that could not be read. */
export function LoadFailure({ query }: { query: { error: unknown; refetch: () => unknown } }): ReactNode {
  if (!query.error) return null;
  if (["NOT_FOUND", "BAD_REQUEST"].includes(errorCode(query.error) ?? "")) {
    return (
      <Missing title="Nothing is here">The address is wrong, or it leads to something that you may not see.</Missing>
    );
  }
  const retry = <Button onClick={() => query.refetch()}>Try again</Button>;
  return (
    <Empty icon={CircleAlert} title="This could not be loaded" action={retry}>
      {explain(query.error)}
    </Empty>
  );
}

/** A page's scrolling column. */
export function PageBody({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex-1 overflow-y-auto">
      <div className="mx-auto max-w-3xl p-4 md:p-8">{children}</div>
    </div>
  );
}
