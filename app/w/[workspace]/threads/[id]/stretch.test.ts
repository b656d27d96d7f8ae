import { expect, test } from "vitest";
import { advance, endOf, latestOf, type Stretch, withEarlier } from "./stretch";

const logOf = (length: number) => ({ items: Array(length).fill({ type: "notice" }), skipped: 0, openAsks: [] });
const range = ({ start, log }: Stretch) => [start, endOf(log)];

test("a reader who has scrolled away keeps their rows, and gets only so many more", () => {
  const grown = advance(latestOf(logOf(150)), logOf(200), false);
  expect(range(grown)).toEqual([50, 200]);
  expect(advance(grown, logOf(450), false)).toBe(grown);
  expect(range(advance(grown, logOf(450), true))).toEqual([350, 450]);
});

test("what a reader has unfolded stays until the run has moved far on", () => {
  const unfolded = withEarlier(latestOf(logOf(250)));
  expect(range(advance(unfolded, logOf(255), true))).toEqual([50, 255]);
  expect(range(advance(unfolded, logOf(450), true))).toEqual([350, 450]);
});
