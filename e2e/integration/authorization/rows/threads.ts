import { WORKSPACE as workspace } from "../../../fixtures/api";
import { OWNERS_SECRET } from "../columns";
import type { Table } from "../table";

const here = (): object => ({ workspace });
const title = "A title";
const text = "Some text";
const A_RUN = '"runIds":["';
const A_THREAD = '"threads":{"';

function watch(threadIds: string[], runIds: string[] = [], slug = workspace): object {
  return { workspace: slug, threadIds, runIds };
}

// prettier-ignore
export const THREADS: Table = {
  //  ano out vie mem adm own dev age oth
  "threads.create": [
    ["401 404 403 ok  ok  ok  403 403 403", "an open one", () => ({ workspace, title })],
    ["401 404 403 ok  ok  ok  403 403 403", "with a shared agent", (w) => ({ workspace, title, ...w.shared })],
    ["401 404 403 403 403 ok  403 403 403", "with an unshared agent", (w) => ({ workspace, title, ...w.unshared })]],
  "threads.openDirect": [
    ["401 404 403 ok  ok  ok  403 403 403", "with a person", (w) => ({ workspace, userId: w.userIds.founder })],
    ["401 404 403 403 403 ok  403 403 403", "with an unshared agent", (w) => ({ workspace, ...w.unshared })]],
  "threads.list": [
    ["401 404 yes yes yes yes 403 403 403", "shows an open one", here, "public"],
    ["401 404 no  no  no  yes 403 403 403", "shows a private one", here, OWNERS_SECRET],
    ["401 404 yes no  no  yes 403 403 403", "shows a direct one", here, '"direct"']],
  "threads.get": [
    ["401 404 ok  ok  ok  ok  403 403 403", "an open one", (w) => w.open],
    ["401 404 404 404 404 ok  403 403 403", "a private one", (w) => w.closed],
    ["401 404 404 ok  404 404 403 403 403", "a private one where the owner's agent works", (w) => w.guest],
    ["401 404 ok  404 404 ok  403 403 403", "a direct one", (w) => w.direct]],
  "threads.markRead": [
    ["401 404 ok  ok  ok  ok  403 403 403", "an open one", (w) => ({ ...w.open, seq: 1 })],
    ["401 404 404 404 404 ok  403 403 403", "a private one", (w) => ({ ...w.closed, seq: 1 })]],
  "threads.update": [
    ["401 404 403 ok  ok  ok  403 403 403", "an open one", (w) => ({ ...w.open, title })],
    ["401 404 404 404 404 ok  403 403 403", "a private one", (w) => ({ ...w.closed, archived: true })]],
  "threads.delete": [
    ["401 404 403 ok  ok  403 403 403 403", "the member's open one", (w) => w.open],
    ["401 404 404 404 404 ok  403 403 403", "a private one", (w) => w.closed],
    ["401 404 403 404 404 403 403 403 403", "a direct one", (w) => w.direct]],
  "threads.addMember": [
    ["401 404 404 404 404 ok  403 403 403", "to a private one", (w) => ({ ...w.closed, userId: w.userIds.member })],
    ["401 404 403 404 404 400 403 403 403", "to a direct one", (w) => ({ ...w.direct, userId: w.userIds.member })]],
  "threads.removeMember": [
    ["401 404 404 404 404 ok  403 403 403", "from a private one", (w) => ({ ...w.closed, userId: w.userIds.founder })]],
  "threads.setAgentMode": [
    ["401 404 403 ok  ok  ok  403 403 403", "of a shared agent", (w) => ({ ...w.open, ...w.shared, mode: "all" })],
    ["401 404 403 403 403 ok  403 403 403", "of an unshared agent", (w) => ({ ...w.open, ...w.unshared, mode: "all" })],
    ["401 404 404 ok  404 404 403 403 403", "in a private one", (w) => ({ ...w.guest, ...w.shared, mode: "all" })]],
  "threads.clearConversation": [
    ["401 404 403 403 403 ok  403 403 403", "of an unshared agent", (w) => ({ ...w.open, ...w.unshared })],
    ["401 404 404 ok  404 404 403 403 403", "in a private one", (w) => ({ ...w.guest, ...w.shared })]],

  //  ano out vie mem adm own dev age oth
  "messages.post": [
    ["401 404 403 yes yes yes 403 403 403", "starts a shared agent", (w) => ({ ...w.open, text: "@shared go" }), A_RUN],
    ["401 404 403 no  no  yes 403 403 403", "starts an unshared agent", (w) => ({ ...w.open, text: "@unshared go" }), A_RUN],
    ["401 404 404 404 404 ok  403 403 403", "in a private thread", (w) => ({ ...w.closed, text })],
    ["401 404 403 404 404 404 403 403 403", "quoting a private one", (w) => ({ ...w.open, text, replyToId: w.closed.messageId })],
    ["401 404 403 ok  404 404 403 403 403", "with the member's upload", (w) => ({ ...w.open, fileIds: [w.unsent.fileId] })]],
  "messages.list": [
    ["401 404 ok  ok  ok  ok  403 403 403", "of an open thread", (w) => w.open],
    ["401 404 404 404 404 ok  403 403 403", "of a private thread", (w) => w.closed],
    ["401 404 404 ok  404 404 403 403 403", "of one where the owner's agent works", (w) => w.guest],
    ["401 404 ok  404 404 ok  403 403 403", "of a direct thread", (w) => w.direct]],
  "messages.edit": [
    ["401 404 404 ok  404 404 403 403 403", "the member's", (w) => ({ ...w.open, text })]],
  "messages.delete": [
    ["401 404 404 ok  404 404 403 403 403", "the member's", (w) => w.open]],
  "messages.postAsAgent": [
    ["401 403 403 403 403 403 403 yes yes", "hands off to a shared agent", () => ({ text: "@shared go" }), A_RUN],
    ["401 403 403 403 403 403 403 no  no", "to the laptop's unshared one", () => ({ text: "@unshared go" }), A_RUN],
    ["401 403 403 403 403 403 403 no  no", "to the desktop's unshared one", () => ({ text: "@other go" }), A_RUN],
    ["401 403 403 403 403 403 403 404 404", "with a person's upload", (w) => ({ fileIds: [w.unsent.fileId] })]],
  "messages.history": [
    ["401 403 403 403 403 403 403 ok  ok", "of an open thread", (w) => w.open],
    ["401 403 403 403 403 403 403 ok  404", "of the agent's private thread", (w) => w.closed],
    ["401 403 403 403 403 403 403 404 404", "of another private thread", (w) => w.guest],
    ["401 403 403 403 403 403 403 404 404", "of its owner's direct thread", (w) => w.direct]],

  //  ano out vie mem adm own dev age oth
  "POST /api/files": [
    ["401 404 403 ok  ok  ok  403 404 ok", "to an open thread", (w) => w.open],
    ["401 404 404 404 404 ok  403 ok  404", "to a private thread", (w) => w.closed]],
  "GET /api/files": [
    ["401 404 ok  ok  ok  ok  403 ok  ok", "of an open thread", (w) => w.open],
    ["401 404 404 404 404 ok  403 ok  404", "of the agent's private thread", (w) => w.closed],
    ["401 404 404 ok  404 404 403 404 404", "of another private thread", (w) => w.guest],
    ["401 404 404 ok  404 404 403 404 404", "that the member has not sent", (w) => w.unsent]],
  "viewer connect": [
    ["401 nop nop nop nop nop 401 401 401", "takes a person"]],
  "viewer watch": [
    ["401 404 yes yes yes yes 401 401 401", "an open thread", (w) => watch([w.open.threadId]), A_THREAD],
    ["401 404 no  no  no  yes 401 401 401", "a private thread", (w) => watch([w.closed.threadId]), A_THREAD],
    ["401 404 no  yes no  yes 401 401 401", "a private run", (w) => watch([], [w.guest.runId]), '"runs":{"'],
    ["401 no  404 404 404 404 401 401 401", "from elsewhere", (w) => watch([w.open.threadId], [], "elsewhere"), A_THREAD]],
  "viewer typing": [
    ["401 404 403 nop nop nop 401 401 401", "in an open thread", (w) => w.open],
    ["401 404 404 404 404 nop 401 401 401", "in a private thread", (w) => w.closed]],
};
