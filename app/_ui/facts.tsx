import clsx from "clsx";
import { Fragment, type ReactNode } from "react";

/** Names and their values, but for those that have none. */
export function Facts({ facts, className }: { facts: Record<string, ReactNode>; className?: string }): ReactNode {
  return (
    <dl className={clsx("grid grid-cols-[6rem_minmax(0,1fr)] gap-x-3 gap-y-2", className)}>
      {Object.entries(facts).map(
        ([name, value]) =>
          value && (
            <Fragment key={name}>
              <dt className="text-muted">{name}</dt>
              <dd className="wrap-anywhere">{value}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}
