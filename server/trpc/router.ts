import { accountsRouter, setupRouter, tokensRouter } from "../features/accounts/router";
import { agentsRouter } from "../features/agents/router";
import { approvalsRouter, questionsRouter } from "../features/asks/router";
import { auditRouter } from "../features/audit/router";
import { autopilotsRouter } from "../features/autopilots/router";
import { changesRouter } from "../features/changes/router";
import { devicesRouter, projectsRouter } from "../features/devices/router";
import { inboxRouter, pushRouter, webhooksRouter } from "../features/inbox/router";
import { messagesRouter } from "../features/messages/router";
import { restoresRouter } from "../features/restores/router";
import { policyRouter } from "../features/policy/router";
import { runsRouter } from "../features/runs/router";
import { searchRouter } from "../features/search/router";
import { threadsRouter } from "../features/threads/router";
import { triggersRouter } from "../features/triggers/router";
import { usageRouter } from "../features/usage/router";
import { workflowsRouter } from "../features/workflows/router";
import { invitesRouter, membersRouter, workspacesRouter } from "../features/workspaces/router";
import { router } from "./procedures";

export const appRouter = router({
  setup: setupRouter,
  accounts: accountsRouter,
  tokens: tokensRouter,
  workspaces: workspacesRouter,
  members: membersRouter,
  invites: invitesRouter,
  audit: auditRouter,
  usage: usageRouter,
  devices: devicesRouter,
  projects: projectsRouter,
  agents: agentsRouter,
  threads: threadsRouter,
  messages: messagesRouter,
  runs: runsRouter,
  restores: restoresRouter,
  workflows: workflowsRouter,
  changes: changesRouter,
  approvals: approvalsRouter,
  policy: policyRouter,
  questions: questionsRouter,
  triggers: triggersRouter,
  autopilots: autopilotsRouter,
  inbox: inboxRouter,
  push: pushRouter,
  webhooks: webhooksRouter,
  search: searchRouter,
});

export type AppRouter = typeof appRouter;
