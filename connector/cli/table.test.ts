import { expect, test } from "vitest";
import { table } from "./table";

const rows = [["修复", "Export the constant so that the cart adds up"]];
const lines = (layout) => table(["Job", "What"], rows, layout).split("\n");

test("a row stays whole in a pipe, and is wrapped or cut to a terminal's width", () => {
  expect(lines({ columns: 0 })).toEqual(["JOB   WHAT", "修复  Export the constant so that the cart adds up"]);
  expect(lines({ columns: 30 })).toEqual(["JOB   WHAT", "修复  Export the constant so", "      that the cart adds up"]);
  expect(lines({ columns: 25, cut: true })).toEqual(["JOB   WHAT", "修复  Export the constan…"]);
});
