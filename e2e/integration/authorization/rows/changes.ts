import { gitId } from "../../../fixtures/changes";
import { MEMBERS_SECRET, OWNERS_SECRET } from "../columns";
import type { Row, Table } from "../table";

const comments = [{ path: "a.txt", line: 1, quote: "A line", text: "Why?" }];
const reviewed = { tree: gitId(1), head: gitId(8), message: "A message", title: "A title" };

// prettier-ignore
const AS_THE_RUN: Row[] = [
  ["401 404 ok  ok  ok  ok  403 403 403", "in an open thread", (w) => w.open],
  ["401 404 404 404 404 ok  403 403 403", "in a private thread", (w) => w.closed],
  ["401 404 404 ok  404 ok  403 403 403", "the member's private one on the laptop", (w) => w.guest],
  ["401 404 404 404 404 ok  403 403 403", "a private job", (w) => w.job]];

// prettier-ignore
const FOR_THE_OWNER: Row[] = [
  ["401 404 404 404 404 ok  403 403 403", "the member's run on the laptop", (w) => ({ ...w.open, ...reviewed })]];

// prettier-ignore
export const CHANGES: Table = {
  //  ano out vie mem adm own dev age oth
  "runs.evidence": AS_THE_RUN,
  "changes.get": [
    ...AS_THE_RUN,
    ["401 404 no  no  no  yes 403 403 403", "offers to commit", (w) => w.open, '"canAct":true']],
  "changes.diff": [
    ...AS_THE_RUN,
    ["401 404 ok  ok  ok  ok  403 403 403", "a shared job", (w) => w.shown]],
  "changes.state": [
    ...AS_THE_RUN.slice(0, 2),
    ["401 404 404 404 404 ok  403 403 403", "a shared job", (w) => w.shown]],
  "changes.reviews": [
    ["401 404 no  no  no  yes 403 403 403", "shows a shared job's comments", (w) => w.shown, OWNERS_SECRET],
    ["401 404 404 yes 404 no  403 403 403", "shows a private thread's comments", (w) => w.guest, MEMBERS_SECRET]],
  "changes.followUp": [
    ["401 404 404 404 404 ok  403 403 403", "to a shared job", (w) => ({ ...w.shown, comments })],
    ["401 404 403 ok  ok  ok  403 403 403", "to a shared agent", (w) => ({ ...w.open, comments })],
    ["401 404 404 ok  404 404 403 403 403", "in the member's private thread", (w) => ({ ...w.guest, comments })],
    ["401 404 404 404 404 ok  403 403 403", "to a private job", (w) => ({ ...w.job, comments })]],
  "changes.check": [
    ["401 404 404 404 404 ok  403 403 403", "of a shared job", (w) => w.shown],
    ["401 404 403 ok  ok  ok  403 403 403", "with a shared agent", (w) => w.open],
    ["401 404 404 404 404 ok  403 403 403", "in a private thread", (w) => w.closed]],
  "changes.commit": FOR_THE_OWNER,
  "changes.push": FOR_THE_OWNER,
  "changes.openPullRequest": FOR_THE_OWNER,
  "changes.revert": FOR_THE_OWNER,
};
