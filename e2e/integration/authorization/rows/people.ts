import { OWNER, WORKSPACE as workspace } from "../../../fixtures/api";
import { SETUP_TOKEN } from "../../../fixtures/server";
import type { Table } from "../table";

const here = (): object => ({ workspace });
const newcomer = { email: "new@example.com", name: "Newcomer", password: OWNER.password };
const passwords = { currentPassword: OWNER.password, newPassword: "another long password" };

// prettier-ignore
export const PEOPLE: Table = {
  //  ano out vie mem adm own dev age oth
  "setup.status": [
    ["ok  ok  ok  ok  ok  ok  ok  ok  ok", "is public"]],
  "setup.createOwner": [
    ["409 409 409 409 409 409 409 409 409", "a second time", () => ({ ...newcomer, workspace, setupToken: SETUP_TOKEN })]],
  "accounts.me": [
    ["401 no  yes yes yes yes 403 403 403", "names the workspace", undefined, workspace]],
  "accounts.rename": [
    ["401 ok  ok  ok  ok  ok  403 403 403", "oneself", () => ({ name: "Renamed" })]],
  "accounts.signInMethods": [
    ["401 ok  ok  ok  ok  ok  403 403 403", "one's own"]],
  "accounts.changePassword": [
    ["401 ok  ok  ok  ok  ok  403 403 403", "one's own", () => passwords]],
  "accounts.disconnectProvider": [
    ["401 ok  ok  ok  ok  ok  403 403 403", "one's own", () => ({ provider: "oidc" })]],
  "accounts.signOutEverywhere": [
    ["401 ok  ok  ok  ok  ok  403 403 403", "oneself"]],
  "tokens.list": [
    ["401 404 no  no  no  yes 403 403 403", "shows the owner's token", here, "Dashboard"]],
  "tokens.create": [
    ["401 404 ok  ok  ok  ok  403 403 403", "for oneself", () => ({ workspace, name: "Script" })]],
  "tokens.revoke": [
    ["401 404 404 404 404 ok  403 403 403", "the owner's", (w) => ({ tokenId: w.readToken.id })]],

  //  ano out vie mem adm own dev age oth
  "workspaces.create": [
    ["401 ok  403 403 ok  403 403 403 403", "another", () => ({ name: "Another" })]],
  "workspaces.rename": [
    ["401 404 403 403 ok  403 403 403 403", "this one", () => ({ workspace, name: "Renamed" })]],
  "workspaces.setPaused": [
    ["401 404 403 403 ok  403 403 403 403", "all agents", () => ({ workspace, paused: true })]],
  "members.list": [
    ["401 404 ok  ok  ok  ok  403 403 403", "of the workspace", here]],
  "members.setRole": [
    ["401 404 403 403 ok  403 403 403 403", "member to admin", (w) => ({ workspace, userId: w.userIds.member, role: "admin" })],
    ["401 404 403 403 403 403 403 403 403", "member to owner", (w) => ({ workspace, userId: w.userIds.member, role: "owner" })],
    ["401 404 403 403 403 403 403 403 403", "owner to viewer", (w) => ({ workspace, userId: w.userIds.founder, role: "viewer" })]],
  "members.remove": [
    ["401 404 403 403 ok  ok  403 403 403", "the laptop's owner", (w) => ({ workspace, userId: w.userIds.owner })],
    ["401 404 403 403 403 403 403 403 403", "the workspace's owner", (w) => ({ workspace, userId: w.userIds.founder })]],
  "members.leave": [
    ["401 404 ok  ok  ok  ok  403 403 403", "the workspace", here]],

  //  ano out vie mem adm own dev age oth
  "invites.create": [
    ["401 404 403 403 ok  403 403 403 403", "for a member", () => ({ workspace, role: "member" })],
    ["401 404 403 403 403 403 403 403 403", "for an owner", () => ({ workspace, role: "owner" })]],
  "invites.list": [
    ["401 404 403 403 ok  403 403 403 403", "of the workspace", here]],
  "invites.revoke": [
    ["401 404 404 404 ok  404 403 403 403", "someone else's", (w) => ({ inviteId: w.invite.id })]],
  "invites.preview": [
    ["ok  ok  ok  ok  ok  ok  ok  ok  ok", "with the code", (w) => w.invite],
    ["404 404 404 404 404 404 404 404 404", "without it", () => ({ code: "msi_wrong" })]],
  "invites.accept": [
    ["ok  ok  ok  ok  ok  ok  ok  ok  ok", "with the code", (w) => ({ ...newcomer, code: w.invite.code })],
    ["404 404 404 404 404 404 404 404 404", "without it", () => ({ ...newcomer, code: "msi_wrong" })]],
  "invites.join": [
    ["401 ok  409 409 409 409 403 403 403", "with the code", (w) => w.invite]],
};
