import { WORKSPACE as workspace } from "../../../fixtures/api";
import { OWNERS_SECRET } from "../columns";
import type { Table } from "../table";

const here = (): object => ({ workspace });
const named = { workspace, name: "A name", when: { type: "webhook" } };
const asking = (agent: string): object => ({ target: { type: "agent", agent, prompt: "A prompt" } });
const grant = { preset: "auto", revision: 1 };

// prettier-ignore
export const TRIGGERS: Table = {
  //  ano out vie mem adm own dev age oth
  "triggers.list": [
    ["401 404 yes yes yes yes 403 403 403", "shows an open thread's", here, "public chore"],
    ["401 404 no  yes no  yes 403 403 403", "shows the member's private one", here, "guest chore"],
    ["401 404 no  no  no  yes 403 403 403", "shows the owner's private one", here, OWNERS_SECRET]],
  "triggers.firings": [
    ["401 404 ok  ok  ok  ok  403 403 403", "in an open thread", (w) => w.hooks.open],
    ["401 404 404 ok  404 ok  403 403 403", "the member's private one", (w) => w.hooks.guest]],
  "triggers.explain": [
    ["401 ok  ok  ok  ok  ok  403 403 403", "an expression", () => ({ cron: "@daily" })]],
  "triggers.create": [
    ["401 404 403 ok  ok  ok  403 403 403", "on a shared agent", () => ({ ...named, ...asking("shared") })],
    ["401 404 403 403 403 ok  403 403 403", "on an unshared agent", () => ({ ...named, ...asking("unshared") })],
    ["401 404 403 403 403 ok  403 403 403", "with a preset", () => ({ ...named, ...asking("shared"), preset: "auto" })],
    ["401 404 403 404 404 ok  403 403 403", "in a private thread", (w) => ({ ...named, ...asking("shared"), ...w.closed })],
    ["401 404 403 404 404 ok  403 403 403", "on the laptop's workflow", (w) => ({ ...named, target: { type: "workflow", workflow: "nightly", deviceId: w.laptop.id } })]],
  "triggers.update": [
    ["401 404 403 ok  403 403 403 403 403", "the member's", (w) => ({ ...w.hooks.open, ...asking("shared") })],
    ["401 404 403 403 403 403 403 403 403", "to an unshared agent", (w) => ({ ...w.hooks.open, ...asking("unshared") })],
    ["401 404 404 404 404 403 403 403 403", "to another's private thread", (w) => ({ ...w.hooks.open, ...w.closed })]],
  "triggers.setPaused": [
    ["401 404 403 ok  ok  ok  403 403 403", "pausing the member's", (w) => ({ ...w.hooks.open, paused: true })],
    ["401 404 403 nop 403 403 403 403 403", "resuming it", (w) => ({ ...w.hooks.open, paused: false })]],
  "triggers.grant": [
    ["401 404 403 403 403 ok  403 403 403", "to the member's", (w) => ({ ...w.hooks.open, ...grant })],
    ["401 404 404 403 404 ok  403 403 403", "to the member's private one", (w) => ({ ...w.hooks.guest, ...grant })]],
  "triggers.rotate": [
    ["401 404 403 ok  403 403 403 403 403", "the member's", (w) => w.hooks.open]],
  "triggers.run": [
    ["401 404 403 ok  403 403 403 403 403", "the member's", (w) => w.hooks.open]],
  "triggers.delete": [
    ["401 404 403 ok  ok  ok  403 403 403", "the member's", (w) => w.hooks.open],
    ["401 404 404 404 404 ok  403 403 403", "the owner's private one", (w) => w.hooks.closed]],
};
