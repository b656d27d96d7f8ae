import { WORKSPACE as workspace } from "../../../fixtures/api";
import { MEMBERS_SECRET, OWNERS_SECRET } from "../columns";
import type { Table } from "../table";

const here = (): object => ({ workspace });
const find = (query: string) => (): object => ({ workspace, query });
const A_HIT = '"snippet"';

// prettier-ignore
export const OVERSIGHT: Table = {
  //  ano out vie mem adm own dev age oth
  "inbox.count": [
    ["401 404 yes no  yes no  403 403 403", "has nothing to answer", here, '"waiting":0']],
  "inbox.list": [
    ["401 404 yes no  yes no  403 403 403", "shows a mention in an open thread", here, "remark on public"],
    ["401 404 no  no  no  no  403 403 403", "shows one from a private thread", here, `remark on ${OWNERS_SECRET}`],
    ["401 404 no  no  no  yes 403 403 403", "shows a private job's end", here, "outcome"]],
  "inbox.markRead": [
    ["401 404 nop nop nop ok  403 403 403", "the owner's item", (w) => ({ workspace, ...w.job })]],
  "push.status": [
    ["401 ok  ok  ok  ok  ok  403 403 403", "one's own"]],
  "push.subscribe": [
    ["401 ok  ok  ok  ok  ok  403 403 403", "oneself", (w) => ({ endpoint: w.receiver.url, keys: w.receiver.keys })]],
  "push.unsubscribe": [
    ["401 ok  ok  ok  ok  ok  403 403 403", "oneself"]],
  "webhooks.get": [
    ["401 404 403 403 ok  403 403 403 403", "the workspace's", here]],
  "webhooks.set": [
    ["401 404 403 403 ok  403 403 403 403", "the workspace's", (w) => ({ workspace, url: w.receiver.url })]],
  "webhooks.remove": [
    ["401 404 403 403 ok  403 403 403 403", "the workspace's", here]],
  "webhooks.test": [
    ["401 404 403 403 ok  403 403 403 403", "the workspace's", here]],

  //  ano out vie mem adm own dev age oth
  "search.find": [
    ["401 404 yes yes yes yes 403 403 403", "in an open thread", find("public"), A_HIT],
    ["401 404 no  no  no  yes 403 403 403", "in the owner's private thread", find(`remark ${OWNERS_SECRET}`), A_HIT],
    ["401 404 no  yes no  no  403 403 403", "in the member's private thread", find(MEMBERS_SECRET), A_HIT],
    ["401 404 yes no  no  yes 403 403 403", "in a direct thread", find("whisper"), A_HIT],
    ["401 404 no  no  no  yes 403 403 403", "a private job's result", find("outcome"), A_HIT],
    ["401 no  404 404 404 404 403 403 403", "from elsewhere", () => ({ workspace: "elsewhere", query: "public" }), A_HIT]],
  "search.asAgent": [
    ["401 403 403 403 403 403 403 yes yes", "in an open thread", find("public"), A_HIT],
    ["401 403 403 403 403 403 403 yes no", "in the agent's private thread", find(OWNERS_SECRET), A_HIT],
    ["401 403 403 403 403 403 403 no  no", "in another private thread", find(MEMBERS_SECRET), A_HIT],
    ["401 403 403 403 403 403 403 no  no", "its owner's private job", find("outcome"), A_HIT]],

  //  ano out vie mem adm own dev age oth
  "audit.list": [
    ["401 404 403 403 yes 403 403 403 403", "shows an open run's request", here, "public errand"],
    ["401 404 403 403 no  403 403 403 403", "shows a private run's request", here, "guest errand"]],
  "audit.export": [
    ["401 404 403 403 yes 403 403 403 403", "shows an open run's request", here, "public errand"],
    ["401 404 403 403 no  403 403 403 403", "shows a private run's request", here, "guest errand"]],
  "restores.credentials": [
    ["401 404 403 403 403 403 403 403 403", "is for the workspace's owners", here]],
  "restores.confirm": [
    ["401 404 403 403 403 403 403 403 403", "is for the workspace's owners", here]],
  "usage.summary": [
    ["401 404 no  no  yes yes 403 403 403", "counts the owner's job", here, "unshared"]],
  "usage.ofRuns": [
    ["401 404 no  no  no  yes 403 403 403", "counts private runs", (w) => ({ workspace, ...w.unshared }), '"total":{"runs":2']],
};
