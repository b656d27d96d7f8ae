import { WORKSPACE as workspace } from "../../../fixtures/api";
import { OWNERS_SECRET } from "../columns";
import type { Table } from "../table";

const here = (): object => ({ workspace });
const prompt = "A prompt";

// prettier-ignore
export const RUNS: Table = {
  //  ano out vie mem adm own dev age oth
  "runs.start": [
    ["401 404 403 ok  ok  ok  403 403 403", "a shared agent", () => ({ workspace, prompt, agent: "shared" })],
    ["401 404 403 403 403 ok  403 403 403", "an unshared agent", () => ({ workspace, prompt, agent: "unshared" })],
    ["401 404 403 403 403 ok  403 403 403", "the same by its id", (w) => ({ workspace, prompt, agent: w.unshared.agentId })],
    ["401 404 403 403 403 ok  403 403 403", "without safety", () => ({ workspace, prompt, agent: "shared", safety: false })],
    ["401 404 403 403 403 ok  403 403 403", "with a model", () => ({ workspace, prompt, agent: "shared", kind: "think", model: "big" })],
    ["401 404 403 403 403 ok  403 403 403", "with an unshared fallback", () => ({ workspace, prompt, agent: "shared", fallback: ["unshared"] })],
    ["401 404 403 404 404 ok  403 403 403", "in a private thread", (w) => ({ workspace, prompt, agent: "shared", threadId: w.closed.threadId })],
    ["401 404 404 404 404 404 403 403 403", "from elsewhere", (w) => ({ workspace: "elsewhere", prompt, agent: w.shared.agentId })]],
  "runs.retry": [
    ["401 404 404 ok  404 404 403 403 403", "the member's", (w) => w.ended],
    ["401 404 404 404 404 ok  403 403 403", "a private job", (w) => w.job]],
  "runs.cancel": [
    ["401 404 404 ok  404 ok  403 403 403", "the member's on the laptop", (w) => w.open],
    ["401 404 404 ok  404 ok  403 403 403", "the same in a private thread", (w) => w.guest],
    ["401 404 404 404 404 ok  403 403 403", "the owner's", (w) => w.closed]],
  "runs.share": [
    ["401 404 404 404 404 ok  403 403 403", "a private job", (w) => ({ ...w.job, shared: true })],
    ["401 404 403 403 403 403 403 403 403", "the member's in a thread", (w) => ({ ...w.ended, shared: true })],
    ["401 404 403 403 ok  ok  403 403 403", "closing the owner's job", (w) => ({ ...w.shown, shared: false })]],
  "runs.list": [
    ["401 404 yes yes yes yes 403 403 403", "shows an open thread's", here, "public errand"],
    ["401 404 no  no  no  yes 403 403 403", "shows the owner's private ones", here, OWNERS_SECRET],
    ["401 404 no  yes no  yes 403 403 403", "shows the member's private one", here, "guest errand"],
    ["401 404 no  no  no  yes 403 403 403", "by a private thread", (w) => ({ workspace, ...w.closed }), '"status"']],
  "runs.get": [
    ["401 404 ok  ok  ok  ok  403 403 403", "in an open thread", (w) => w.open],
    ["401 404 404 404 404 ok  403 403 403", "in a private thread", (w) => w.closed],
    ["401 404 404 ok  404 ok  403 403 403", "the member's private one on the laptop", (w) => w.guest],
    ["401 404 ok  ok  ok  ok  403 403 403", "a shared job", (w) => w.shown],
    ["401 404 404 404 404 ok  403 403 403", "a private job", (w) => w.job]],
  "runs.tree": [
    ["401 404 ok  ok  ok  ok  403 403 403", "in an open thread", (w) => w.open],
    ["401 404 404 404 404 ok  403 403 403", "a private job", (w) => w.job]],
  "workflows.list": [
    ["401 404 no  no  no  yes 403 403 403", "shows the laptop's", here, "Laptop"]],
  "workflows.start": [
    ["401 404 403 404 404 ok  403 403 403", "the laptop's", (w) => ({ workspace, name: "nightly", deviceId: w.laptop.id })],
    ["401 404 403 404 404 ok  403 403 403", "in the owner's private thread", (w) => ({ workspace, name: "nightly", threadId: w.closed.threadId })],
    ["401 404 403 ok  404 404 403 403 403", "in the member's", (w) => ({ workspace, name: "nightly", threadId: w.guest.threadId })]],
  "runs.events": [
    ["401 404 ok  ok  ok  ok  403 403 403", "in an open thread", (w) => w.open],
    ["401 404 404 404 404 ok  403 403 403", "in a private thread", (w) => w.closed],
    ["401 404 404 ok  404 ok  403 403 403", "the member's private one on the laptop", (w) => w.guest],
    ["401 404 404 404 404 ok  403 403 403", "a private job", (w) => w.job]],

  //  ano out vie mem adm own dev age oth
  "approvals.list": [
    ["401 404 no  no  no  yes 403 403 403", "shows the laptop's", here, "public errand"]],
  "approvals.decide": [
    ["401 404 404 404 404 ok  403 403 403", "for the member's run", (w) => ({ ...w.open, decision: "allow" })],
    ["401 404 404 404 404 ok  403 403 403", "for the agent's own run", (w) => ({ ...w.closed, decision: "allow" })],
    ["401 404 404 404 404 404 403 403 403", "a question", (w) => ({ approvalId: w.open.questionId, decision: "allow" })]],
  "questions.list": [
    ["401 404 no  yes no  no  403 403 403", "shows the member's", here, "public errand"]],
  "questions.answer": [
    ["401 404 404 ok  404 404 403 403 403", "of the member's run", (w) => ({ ...w.open, replies: [["Yes"]] })],
    ["401 404 404 404 404 404 403 403 403", "an approval", (w) => ({ questionId: w.open.approvalId, replies: [["Yes"]] })]],
};
