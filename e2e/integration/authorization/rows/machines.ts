import { WORKSPACE as workspace } from "../../../fixtures/api";
import type { Table } from "../table";

const here = (): object => ({ workspace });
const lines = JSON.stringify({ type: "text", at: 0, text: "More" });

// prettier-ignore
export const MACHINES: Table = {
  //  ano out vie mem adm own dev age oth
  "devices.createPairingCode": [
    ["401 404 403 ok  ok  ok  403 403 403", "for oneself", here]],
  "devices.previewPairing": [
    ["nop nop nop nop nop nop nop nop nop", "with the code", (w) => w.pairing]],
  "devices.pair": [
    ["ok  ok  ok  ok  ok  ok  ok  ok  ok", "with the code", (w) => ({ ...w.pairing, name: "New" })],
    ["404 404 404 404 404 404 404 404 404", "without it", () => ({ code: "AAAA-AAAA", name: "New" })]],
  "devices.list": [
    ["401 404 yes yes yes yes 403 403 403", "shows the laptop", here, "Laptop"]],
  "devices.unpair": [
    ["401 404 404 404 ok  ok  403 403 403", "the laptop", (w) => ({ deviceId: w.laptop.id })]],
  "devices.unpairSelf": [
    ["401 403 403 403 403 403 ok  403 403", "is the device's own"]],
  "projects.list": [
    ["401 404 ok  ok  ok  ok  403 403 403", "of the workspace", here]],

  //  ano out vie mem adm own dev age oth
  "agents.list": [
    ["401 404 no  yes yes yes 403 403 403", "offers one to use", here, '"canUse":true']],
  "agents.add": [
    ["401 404 404 404 404 ok  403 403 403", "on the laptop", (w) => ({ deviceId: w.laptop.id, type: "claude" })]],
  "agents.settings": [
    ["401 404 404 404 404 ok  403 403 403", "of a shared agent", (w) => w.shared]],
  "agents.share": [
    ["401 404 404 404 404 ok  403 403 403", "an unshared agent", (w) => ({ ...w.unshared, everyone: true })],
    ["401 404 404 404 404 ok  403 403 403", "a shared agent", (w) => ({ ...w.shared, everyone: false })]],
  "agents.setPermissions": [
    ["401 404 404 404 404 ok  403 403 403", "of a shared agent", (w) => ({ ...w.shared, mayPost: false })]],
  "agents.remove": [
    ["401 404 404 404 404 ok  403 403 403", "a shared agent", (w) => w.shared]],
  "agents.start": [
    ["401 404 404 404 404 ok  403 403 403", "a shared agent", (w) => w.shared]],
  "agents.stop": [
    ["401 404 404 404 404 ok  403 403 403", "a shared agent", (w) => w.shared]],

  // A socket knows no agents: the last two columns connect as the laptop and as the desktop.
  //  ano out vie mem adm own dev age oth
  "device connect": [
    ["401 401 401 401 401 401 nop nop nop", "takes a device's credential"]],
  "device announce": [
    ["401 401 401 401 401 401 no  no  yes", "is denied the laptop's names", (w) => w.laptop.profile, "unshared"]],
  "device reconcile": [
    ["401 401 401 401 401 401 yes yes no", "shows the laptop's runs", (w) => ({ runIds: [w.job.runId] }), "unshared"]],
  "device claim": [
    ["401 401 401 401 401 401 yes yes no", "a run of the laptop", (w) => w.queued, "queued errand"]],
  "device explainQueue": [
    ["401 401 401 401 401 401 ok  ok  nop", "of a run of the laptop", (w) => ({ ...w.queued, reason: "Busy" })]],
  "device mayShowIn": [
    ["401 401 401 401 401 401 yes yes no", "the owner's private thread", (w) => w.closed, '"value":true'],
    ["401 401 401 401 401 401 no  no  yes", "the member's", (w) => w.guest, '"value":true']],
  "device append": [
    ["401 401 401 401 401 401 ok  ok  nop", "to a run of the laptop", (w) => [{ runId: w.open.runId, firstSeq: 6, lines }]],
    ["401 401 401 401 401 401 yes yes no", "and is told so", (w) => [{ runId: w.open.runId, firstSeq: 6, lines }], '"lastSeq":6'],
    ["401 401 401 401 401 401 nop nop nop", "to an unclaimed run", (w) => [{ ...w.queued, firstSeq: 1, lines }]]],
};
