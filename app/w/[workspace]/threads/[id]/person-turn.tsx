import type { ReactNode } from "react";
import { useNow } from "../../../../_lib/use-now";
import { PersonAvatar } from "../../../../_ui/avatar";
import { Button } from "../../../../_ui/button";
import { Markdown } from "../../../../_ui/text/markdown";
import type { Outbox, Unsent } from "../_composer/outbox";
import type { Row } from "./rows";
import { Turn } from "./turn";

/** With no answer by now, the tab that was sending has probably been closed or reloaded. */
const CONFIRMED_WITHIN_MS = 10_000;

export function PersonTurn({ row, outbox }: { row: Extract<Row, { type: "person" }>; outbox: Outbox }): ReactNode {
  const { author, at, text, continues, unsent } = row;
  return (
    <Turn avatar={<PersonAvatar name={author.name} />} name={author.name} at={at} continues={continues}>
      <div aria-busy={unsent?.failure === ""} className={`py-1 ${unsent ? "text-muted" : ""}`}>
        <Markdown text={text} />
      </div>
      {unsent && <SendFailure message={unsent} outbox={outbox} />}
    </Turn>
  );
}

function SendFailure({ message, outbox }: { message: Unsent; outbox: Outbox }): ReactNode {
  const { id, text, failure, sentAt } = message;
  const overdue = useNow(1000) - sentAt > CONFIRMED_WITHIN_MS;
  if (!failure && !overdue) return null;
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1 pb-1">
      <p role="alert" className="text-xs text-bad">
        {failure ? `Not sent. ${failure}` : "The server has not confirmed this message."}
      </p>
      <Button size="small" onClick={() => outbox.send(id, text)}>
        Retry
      </Button>
      <Button size="small" variant="ghost" onClick={() => outbox.discard(id)}>
        Discard
      </Button>
    </div>
  );
}
