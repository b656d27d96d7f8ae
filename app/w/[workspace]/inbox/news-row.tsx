import clsx from "clsx";
import { AtSign, Check, Newspaper } from "lucide-react";
import type { ReactNode } from "react";
import type { Outputs } from "../../../_lib/api";
import { StatusIcon } from "../../../_run/status";
import { IconButton } from "../../../_ui/button";
import { LazyLink } from "../../../_ui/lazy-link";
import { Moment } from "../../../_ui/time";

interface NewsRowProps {
  item: Outputs["inbox"]["list"]["items"][number];
  onRead: () => void;
}

function NewsIcon({ event }: Pick<NewsRowProps["item"], "event">): ReactNode {
  if (event === "completed" || event === "failed" || event === "timed_out") return <StatusIcon status={event} />;
  if (event === "paused" || event === "held") return <StatusIcon status="waiting" />;
  const Icon = event === "digest" ? Newspaper : AtSign;
  return <Icon className="size-3.5 text-accent-ink" />;
}

export function NewsRow({ item, onRead }: NewsRowProps): ReactNode {
  const { event, title, threadTitle, excerpt, path, createdAt, readAt } = item;
  return (
    <li className="relative flex gap-2.5 py-2.5 pr-2 pl-5 first:rounded-t-xl last:rounded-b-xl hover:bg-hover">
      {!readAt && (
        <span role="img" aria-label="Unread" className="absolute top-4.25 left-2 size-1.5 rounded-full bg-accent" />
      )}
      <span className="mt-0.75">
        <NewsIcon event={event} />
      </span>
      <LazyLink href={path} className="min-w-0 flex-1 after:absolute after:inset-0" onClick={onRead}>
        <p className="flex items-baseline justify-between gap-3 text-muted">
          <span className="truncate">
            <span className={clsx(readAt ? "text-soft" : "font-medium text-ink")}>{title}</span>
            {threadTitle && ` · ${threadTitle}`}
          </span>
          <span className="text-xs">
            <Moment at={createdAt} />
          </span>
        </p>
        <p className={clsx("line-clamp-2 wrap-anywhere", readAt ? "text-muted" : "text-soft")}>{excerpt}</p>
      </LazyLink>
      <IconButton
        icon={Check}
        label="Mark read"
        className={clsx("relative -mt-1", readAt && "invisible")}
        onClick={onRead}
      />
    </li>
  );
}
