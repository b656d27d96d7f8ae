import { ArrowDown } from "lucide-react";
import { createContext, useImperativeHandle, useLayoutEffect, useRef, useState } from "react";
import type { ReactElement, ReactNode, Ref, UIEvent } from "react";
import { Virtualizer } from "virtua";
import { Button } from "./button";

const AT_END_PX = 12;
const NEAR_PX = 1200;

/** False while the reader has scrolled away from the end, when nothing on screen may move. */
export const Following = createContext(true);

export interface FollowListHandle {
  follow(): void;
}

interface FollowListProps<Row> {
  label: string;
  /** Must keep its identity until it changes. */
  rows: readonly Row[];
  startAtEnd: boolean;
  /** Names the first row. When it changes, rows came or went at the start, and the reader's place is kept. */
  firstKey?: string;
  onNearStart?: () => void;
  onNearEnd?: () => void;
  /** Given while the rows stop short of the latest, when there is nothing to follow. */
  onJumpPastEnd?: () => void;
  /** Controls from the end of the list, kept at hand while it is out of sight. */
  whileAway?: ReactNode;
  ref?: Ref<FollowListHandle>;
  children: (row: Row, index: number) => ReactElement;
}

/** A virtual list that stays at its end until the reader scrolls up, and then offers the way back. */
export function FollowList<Row>(props: FollowListProps<Row>): ReactNode {
  const { label, rows, startAtEnd, firstKey, onNearStart, onNearEnd, onJumpPastEnd, whileAway, ref, children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const place = useRef({ top: 0, height: 0, following: startAtEnd });
  const [following, setFollowing] = useState(startAtEnd);
  const [away, setAway] = useState(false);
  const [seen, setSeen] = useState({ rows, firstKey, shifted: false });
  if (seen.rows !== rows) setSeen({ rows, firstKey, shifted: seen.firstKey !== firstKey });

  function stick(stuck: boolean): void {
    place.current.following = stuck;
    setFollowing(stuck);
  }

  function follow(): void {
    stick(true);
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }
  useImperativeHandle(ref, () => ({ follow }));

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || !content.current) return;
    const observer = new ResizeObserver(() => {
      if (place.current.following) element.scrollTop = element.scrollHeight;
      place.current.top = element.scrollTop;
      place.current.height = element.scrollHeight;
      // A list that is read from its start offers no way to its end before the reader has begun.
      const isAway = distanceToEnd(element) > AT_END_PX;
      setAway((was) => isAway && (was || element.scrollTop > 0));
    });
    observer.observe(element);
    observer.observe(content.current);
    return () => observer.disconnect();
  }, []);

  function onScroll({ currentTarget: element }: UIEvent<HTMLDivElement>): void {
    const { top, height } = place.current;
    const atEnd = distanceToEnd(element) <= AT_END_PX;
    if (atEnd && element.scrollTop > top) stick(!onJumpPastEnd);
    // Content that shrinks pulls the position up too, and that is not the reader's doing.
    else if (!atEnd && element.scrollTop < top && element.scrollHeight >= height) stick(false);
    place.current.top = element.scrollTop;
    setAway(!atEnd);
    if (!place.current.following && element.scrollTop < NEAR_PX) onNearStart?.();
    else if (distanceToEnd(element) < NEAR_PX) onNearEnd?.();
  }

  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      <div
        ref={scroller}
        role="log"
        aria-label={label}
        // Rows come and go as the list scrolls, and a screen reader would read each one out.
        aria-live="off"
        tabIndex={0}
        className="flex-1 overflow-y-auto -outline-offset-2 [overflow-anchor:none]"
        onScroll={onScroll}
        onWheel={({ deltaY, currentTarget }) => {
          if (deltaY < -AT_END_PX && currentTarget.scrollTop > 0) stick(false);
        }}
      >
        <div ref={content} className="clickable-in-motion pb-4">
          <Following value={following}>
            <Virtualizer scrollRef={scroller} data={rows} shift={seen.shifted} bufferSize={600}>
              {children}
            </Virtualizer>
          </Following>
        </div>
      </div>
      {(onJumpPastEnd !== undefined || (away && !following)) && (
        <div className="absolute bottom-3 flex gap-1.5 self-center *:rounded-full! *:px-2.5! *:shadow-float!">
          <Button size="small" onClick={onJumpPastEnd ?? follow}>
            <ArrowDown /> Jump to latest
          </Button>
          {whileAway}
        </div>
      )}
    </div>
  );
}

function distanceToEnd({ scrollHeight, scrollTop, clientHeight }: HTMLElement): number {
  return scrollHeight - scrollTop - clientHeight;
}
