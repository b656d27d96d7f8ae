import { WORKSPACE as workspace } from "../../../fixtures/api";
import type { Table } from "../table";

const policy = { others: "read-only" };

// prettier-ignore
export const POLICY: Table = {
  //  ano out vie mem adm own dev age oth
  "policy.ofWorkspace": [
    ["401 404 ok  ok  ok  ok  403 403 403", "is every member's to read", () => ({ workspace })]],
  "policy.setForWorkspace": [
    ["401 404 403 403 ok  403 403 403 403", "is for admins", () => ({ workspace, policy })]],
  "policy.rehearseForWorkspace": [
    ["401 404 403 403 ok  403 403 403 403", "is for admins", () => ({ workspace, policy })]],
  "policy.ofAgent": [
    ["401 404 ok  ok  ok  ok  403 403 403", "is every member's to read", (w) => w.unshared]],
  "policy.setForAgent": [
    ["401 404 404 404 404 ok  403 403 403", "a shared agent", (w) => ({ ...w.shared, policy })]],
  "policy.rehearseForAgent": [
    ["401 404 404 404 404 nop 403 403 403", "a shared agent", (w) => ({ ...w.shared, policy })]],
  "policy.grants": [
    ["401 404 404 404 404 ok  403 403 403", "of a shared agent", (w) => w.shared]],
  "policy.revokeGrant": [
    ["401 404 404 404 404 ok  403 403 403", "of a shared agent", (w) => ({ ...w.shared, grantId: w.open.approvalId })]],
  "approvals.setApprovers": [
    ["401 404 404 404 404 ok  403 403 403", "of a shared agent", (w) => ({ ...w.shared, userIds: [w.userIds.member] })],
    ["401 404 404 404 404 400 403 403 403", "to a viewer", (w) => ({ ...w.shared, userIds: [w.userIds.viewer] })]],
};
