/** Each action with the words that stand between its actor and its target. The part before the dot is its subject. */
export const AUDIT_ACTIONS = {
  "account.signed_in": "signed in",
  "account.sign_in_failed": "failed to sign in",
  "account.signed_out_everywhere": "signed out everywhere",
  "account.password_changed": "changed their password",
  "account.password_reset": "reset the password of",
  "member.invited": "created an invitation for the role",
  "member.invite_revoked": "revoked an invitation for the role",
  "member.joined": "joined as",
  "member.role_changed": "changed the role of",
  "member.removed": "removed",
  "member.left": "left",
  "token.created": "created the token",
  "token.revoked": "revoked the token",
  "device.paired": "paired",
  "device.unpaired": "unpaired",
  "agent.sharing_changed": "changed the sharing of",
  "agent.policy_changed": "changed the permissions of",
  "approval.allowed": "allowed a request of",
  "approval.denied": "denied a request of",
  "workspace.created": "created the workspace",
  "workspace.renamed": "renamed the workspace to",
  "workspace.paused": "paused all agents",
  "workspace.resumed": "resumed all agents",
  "workspace.webhook_changed": "changed the webhook",
} as const;

export type AuditAction = keyof typeof AUDIT_ACTIONS;
