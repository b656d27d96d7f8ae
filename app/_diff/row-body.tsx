import type { ChangedFile } from "@muster/connector/protocol";
import type { ReactNode } from "react";
import { Exact } from "../_ui/text/exact";
import type { Line } from "./patch";
import { Cell } from "./row-parts";
import type { Row } from "./rows";

const SIDES = ["old", "new"] as const;

export interface Annotations {
  /** What is shown under a line. */
  under(file: ChangedFile, line: Line): ReactNode;
  covers(file: ChangedFile, line: Line): boolean;
  /** With `extend`, the reader wants their last comment to reach this line. */
  add?: (file: ChangedFile, line: Line, extend: boolean) => void;
}

export function RowBody({
  row,
  annotations,
}: {
  row: Exclude<Row, { type: "file" }>;
  annotations: Annotations;
}): ReactNode {
  if (row.type !== "line") {
    return row.type === "remark" ? (
      <p className="px-4 py-4 text-center text-muted">{row.text}</p>
    ) : (
      <p className="truncate bg-accent/6 px-3 py-1 font-mono text-xs leading-5 text-muted">
        <Exact text={row.text} />
      </p>
    );
  }
  const { file, cells } = row;
  const { add } = annotations;
  const lines = [...new Set(cells)].filter((line) => line !== undefined);
  return (
    <>
      <div className="flex font-mono text-xs leading-5">
        {cells.map((line, index) => (
          <Cell
            key={index}
            line={line}
            path={file.path}
            side={cells.length > 1 ? SIDES[index] : undefined}
            marked={line !== undefined && annotations.covers(file, line)}
            onComment={add && ((clicked, extend) => add(file, clicked, extend))}
          />
        ))}
      </div>
      {lines.map((line) => (
        <div key={line.sign}>{annotations.under(file, line)}</div>
      ))}
    </>
  );
}
