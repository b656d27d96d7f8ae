// Generated from the server's router by `npm run api`. Do not edit.

/** What an API token may call, by path. */
export interface Procedures {
  "setup.status": {
    type: "query";
    input: undefined;
    output: { needed: boolean; providers: { id: "github" | "oidc"; name: string }[] };
  };
  "setup.createOwner": {
    type: "mutation";
    input: {
      email: string;
      issueToken?: boolean;
      name: string;
      password: string;
      setupToken: string;
      workspace: string;
    };
    output: { token?: string; workspace: string };
  };
  "accounts.me": {
    type: "query";
    input: undefined;
    output: {
      user: { email: string; handle: string; id: string; name: string };
      workspaces: {
        awaitsReview: boolean;
        managedRoles: ("admin" | "member" | "owner" | "viewer")[];
        name: string;
        pausedAt: string | null;
        role: "admin" | "member" | "owner" | "viewer";
        slug: string;
      }[];
    };
  };
  "tokens.list": {
    type: "query";
    input: { workspace: string };
    output: {
      items: {
        createdAt: string;
        expiresAt: string;
        id: string;
        lastUsedAt: string | null;
        name: string;
        scope: "admin" | "read" | "write";
      }[];
      nextCursor: string | null;
    };
  };
  "tokens.create": {
    type: "mutation";
    input: { days?: number; name: string; scope?: "admin" | "read" | "write"; workspace: string };
    output: { expiresAt: string; id: string; token: string };
  };
  "tokens.revoke": {
    type: "mutation";
    input: { tokenId: string };
    output: undefined;
  };
  "workspaces.rename": {
    type: "mutation";
    input: { name: string; workspace: string };
    output: undefined;
  };
  "workspaces.setPaused": {
    type: "mutation";
    input: { paused: boolean; workspace: string };
    output: undefined;
  };
  "members.list": {
    type: "query";
    input: { workspace: string };
    output: {
      items: {
        email: string;
        handle: string;
        id: string;
        name: string;
        /** Has the workspace open. */
        online: boolean;
        role: "admin" | "member" | "owner" | "viewer";
      }[];
      nextCursor: string | null;
    };
  };
  "members.setRole": {
    type: "mutation";
    input: { role: string; userId: string; workspace: string };
    output: undefined;
  };
  "members.remove": {
    type: "mutation";
    input: { userId: string; workspace: string };
    output: undefined;
  };
  "members.leave": {
    type: "mutation";
    input: { workspace: string };
    output: undefined;
  };
  "invites.create": {
    type: "mutation";
    input: { days?: number; role: string; workspace: string };
    output: { code: string; expiresAt: string; id: string; url: string };
  };
  "invites.list": {
    type: "query";
    input: { workspace: string };
    output: {
      items: {
        createdAt: string;
        creator: { id: string; name: string };
        expiresAt: string;
        id: string;
        role: "admin" | "member" | "owner" | "viewer";
      }[];
      nextCursor: string | null;
    };
  };
  "invites.revoke": {
    type: "mutation";
    input: { inviteId: string };
    output: undefined;
  };
  "invites.preview": {
    type: "query";
    input: { code: string };
    output: {
      invitedBy: string;
      role: "admin" | "member" | "owner" | "viewer";
      workspace: { name: string; slug: string };
    };
  };
  "invites.accept": {
    type: "mutation";
    input: { code: string; email: string; issueToken?: boolean; name: string; password: string };
    output: { token?: string; workspace: string };
  };
  "audit.list": {
    type: "query";
    input: {
      actorId?: string;
      cursor?: string | null;
      limit?: number;
      since?: string;
      subject?:
        | "account"
        | "agent"
        | "approval"
        | "autopilot"
        | "change"
        | "device"
        | "member"
        | "token"
        | "trigger"
        | "workspace";
      until?: string;
      workspace: string;
    };
    output: {
      items: {
        action: string;
        actorId: string | null;
        actorName: string;
        createdAt: string;
        detail: string;
        id: string;
        /** The action in words, to stand between the actor and the target. */
        phrase: string;
        /** What an approval was for, if the reader may see its run. */
        request: { runId: string; text: string } | null;
        target: string;
        /** The API token that the actor used. */
        tokenName: string | null;
      }[];
      nextCursor: string | null;
    };
  };
  "audit.export": {
    type: "query";
    input: {
      actorId?: string;
      cursor?: string | null;
      limit?: number;
      since?: string;
      subject?:
        | "account"
        | "agent"
        | "approval"
        | "autopilot"
        | "change"
        | "device"
        | "member"
        | "token"
        | "trigger"
        | "workspace";
      until?: string;
      workspace: string;
    };
    output: { csv: string; nextCursor: string | null };
  };
  "usage.summary": {
    type: "query";
    input: { agentId?: string; days?: number; requesterId?: string; workspace: string };
    output: {
      /** The most runs first. */
      agents: {
        costUsd: number | null;
        id: string;
        name: string;
        runs: number;
        runsWithoutCost: number;
        /** The runs that each figure leaves out. */
        runsWithoutTokens: number;
        /** Null when there were runs and none reported the figure. */
        tokens: number | null;
      }[];
      people: {
        costUsd: number | null;
        id: string;
        name: string;
        runs: number;
        runsWithoutCost: number;
        /** The runs that each figure leaves out. */
        runsWithoutTokens: number;
        /** Null when there were runs and none reported the figure. */
        tokens: number | null;
      }[];
      stepMs: number;
      /** Oldest first, with no gaps. */
      steps: {
        costUsd: number | null;
        runs: number;
        runsWithoutCost: number;
        /** The runs that each figure leaves out. */
        runsWithoutTokens: number;
        start: string;
        /** Null when there were runs and none reported the figure. */
        tokens: number | null;
      }[];
      total: {
        costUsd: number | null;
        runs: number;
        runsWithoutCost: number;
        /** The runs that each figure leaves out. */
        runsWithoutTokens: number;
        /** Null when there were runs and none reported the figure. */
        tokens: number | null;
      };
    };
  };
  "usage.ofRuns": {
    type: "query";
    input: {
      agentId?: string;
      deviceId?: string;
      kind?: "check" | "job" | "reply" | "round" | "step" | "think" | "workflow";
      requesterId?: string;
      since?: string;
      status?: ("cancelled" | "completed" | "failed" | "lost" | "queued" | "running" | "timed_out" | "waiting")[];
      threadId?: string;
      /** How far the reader's clock is ahead of UTC, so that steps begin at their full hours and midnights. */
      utcOffsetMinutes?: number;
      workspace: string;
    };
    output: {
      clipped: boolean;
      stepMs: number;
      /** Oldest first, with no gaps. */
      steps: {
        costUsd: number | null;
        runs: number;
        runsWithoutCost: number;
        /** The runs that each figure leaves out. */
        runsWithoutTokens: number;
        start: string;
        /** Null when there were runs and none reported the figure. */
        tokens: number | null;
      }[];
      total: {
        costUsd: number | null;
        runs: number;
        runsWithoutCost: number;
        /** The runs that each figure leaves out. */
        runsWithoutTokens: number;
        /** Null when there were runs and none reported the figure. */
        tokens: number | null;
      };
    };
  };
  "devices.createPairingCode": {
    type: "mutation";
    input: { workspace: string };
    output: {
      code: string;
      /** Installs the connector from this server and pairs it. */
      command: string;
      expiresAt: string;
      /** No other machine can reach the server. */
      loopbackOnly: boolean;
      /** The connector will want `--allow-http`. */
      plainHttp: boolean;
    };
  };
  "devices.previewPairing": {
    type: "mutation";
    input: { code: string };
    output: { owner: { email: string; handle: string; name: string }; workspace: { name: string; slug: string } };
  };
  "devices.pair": {
    type: "mutation";
    input: { code: string; name: string };
    output: {
      credential: string;
      deviceId: string;
      owner: { email: string; handle: string; name: string };
      workspace: { name: string; slug: string };
    };
  };
  "devices.list": {
    type: "query";
    input: { workspace: string };
    output: {
      items: {
        canControl: boolean;
        canUnpair: boolean;
        clients: { title: string; type: string; version: string | null }[];
        id: string;
        lastSeenAt: string;
        load: { capacity: number; running: number };
        name: string;
        online: boolean;
        owner: { id: string; name: string };
        projects: { id: string; name: string; remote: string | null }[];
        system: string;
        version: string;
      }[];
      nextCursor: string | null;
    };
  };
  "devices.unpair": {
    type: "mutation";
    input: { deviceId: string };
    output: undefined;
  };
  "projects.list": {
    type: "query";
    input: { workspace: string };
    output: {
      items: { device: { id: string; name: string }; id: string; name: string; remote: string | null }[];
      nextCursor: string | null;
    };
  };
  "agents.list": {
    type: "query";
    input: { workspace: string };
    output: {
      items: {
        canControl: boolean;
        canUse: boolean;
        device: { id: string; name: string; online: boolean };
        enabled: boolean;
        id: string;
        name: string;
        /** Started, on a device that is connected. */
        online: boolean;
        owner: { id: string; name: string };
        /** Besides its owner: everyone, or so many people. */
        sharedWith: "everyone" | number;
        type: string;
      }[];
      nextCursor: string | null;
    };
  };
  "agents.add": {
    type: "mutation";
    input: { deviceId: string; name?: string; projectId?: string; type: string };
    output: { id: string; name: string };
  };
  "agents.remove": {
    type: "mutation";
    input: { agentId: string };
    output: undefined;
  };
  "agents.settings": {
    type: "query";
    input: { agentId: string };
    output: {
      dailyRunCap: number | null;
      dailyTokenCap: number | null;
      everyone: boolean;
      /** What the device calls it, as `agent-connector resume` needs. */
      localName: string;
      mayAttach: boolean;
      mayMention: boolean;
      mayPost: boolean;
      mayReadHistory: boolean;
      name: string;
      /** Those of its device. */
      projects: { id: string; isShared: boolean; name: string }[];
      userIds: string[];
      workspaceId: string;
    };
  };
  "agents.share": {
    type: "mutation";
    input: {
      agentId: string;
      everyone?: boolean;
      /** The projects of its device that others may have it work in, besides its own folder. At first, none. */
      projectIds?: string[];
      userIds?: string[];
    };
    output: undefined;
  };
  "agents.setPermissions": {
    type: "mutation";
    input: {
      agentId: string;
      dailyRunCap?: number | null;
      dailyTokenCap?: number | null;
      mayAttach?: boolean;
      mayMention?: boolean;
      mayPost?: boolean;
      mayReadHistory?: boolean;
    };
    output: undefined;
  };
  "agents.start": {
    type: "mutation";
    input: { agentId: string };
    output: undefined;
  };
  "agents.stop": {
    type: "mutation";
    input: { agentId: string };
    output: undefined;
  };
  "threads.create": {
    type: "mutation";
    input: {
      /** An agent that answers every message. */
      agentId?: string;
      id?: string;
      private?: boolean;
      projectId?: string | null;
      title: string;
      /** Who else may read a private thread. */
      userIds?: string[];
      workspace: string;
    };
    output: { id: string };
  };
  "threads.openDirect": {
    type: "mutation";
    input: { agentId?: string; userId?: string; workspace: string };
    output: { id: string };
  };
  "threads.list": {
    type: "query";
    input: { archived?: boolean; cursor?: string | null; limit?: number; workspace: string };
    output: {
      items: {
        activeAt: string;
        archivedAt: string | null;
        createdAt: string;
        id: string;
        kind: "direct" | "open" | "private";
        lastSeq: number;
        /** Who may read a thread that is not open. */
        members: { handle: string; id: string; name: string }[];
        project: { id: string; name: string } | null;
        /** The last message that the caller has read. */
        readSeq: number;
        title: string;
        /** An agent waits for a person. */
        waiting: boolean;
        /** An agent has unfinished work here. */
        working: boolean;
      }[];
      nextCursor: string | null;
    };
  };
  "threads.get": {
    type: "query";
    input: { threadId: string };
    output: {
      activeAt: string;
      /** Those with a mode of their own or a past here. The others answer mentions. */
      agents: { agentId: string; mode: "all" | "mention" | "off" }[];
      archivedAt: string | null;
      canManage: boolean;
      canWrite: boolean;
      chainTokens: number | null;
      chainTurns: number;
      createdAt: string;
      id: string;
      kind: "direct" | "open" | "private";
      lastSeq: number;
      latestChange: { branch: string | null; runId: string; worktree: boolean } | null;
      /** Who may read a thread that is not open. */
      members: { handle: string; id: string; name: string }[];
      project: { id: string; name: string } | null;
      /** The last message that the caller has read. */
      readSeq: number;
      title: string;
      /** An agent waits for a person. */
      waiting: boolean;
      /** An agent has unfinished work here. */
      working: boolean;
      /** Null until someone chooses, or asks another person's agent. */
      worktree: boolean | null;
    };
  };
  "threads.markRead": {
    type: "mutation";
    input: { seq: number; threadId: string };
    output: undefined;
  };
  "threads.update": {
    type: "mutation";
    input: {
      archived?: boolean;
      chainTokens?: number | null;
      chainTurns?: number;
      projectId?: string | null;
      threadId: string;
      title?: string;
      /** Null leaves it off until someone asks another person's agent. */
      worktree?: boolean | null;
    };
    output: undefined;
  };
  "threads.delete": {
    type: "mutation";
    input: { threadId: string };
    output: undefined;
  };
  "threads.addMember": {
    type: "mutation";
    input: { threadId: string; userId: string };
    output: undefined;
  };
  "threads.removeMember": {
    type: "mutation";
    input: { threadId: string; userId: string };
    output: undefined;
  };
  "threads.setAgentMode": {
    type: "mutation";
    input: { agentId: string; mode: "all" | "mention" | "off"; threadId: string };
    output: undefined;
  };
  "threads.clearConversation": {
    type: "mutation";
    input: { agentId: string; threadId: string };
    output: undefined;
  };
  "messages.post": {
    type: "mutation";
    input: {
      fileIds?: string[];
      id?: string;
      /** Stops what the agents addressed are doing for the caller here, instead of queueing behind it. */
      interrupt?: boolean;
      replyToId?: string;
      text?: string;
      threadId: string;
    };
    output: { id: string; runIds: string[] };
  };
  "messages.list": {
    type: "query";
    input: { afterSeq?: number; cursor?: number | null; limit?: number; threadId: string };
    output: {
      items: {
        agent: { id: string; name: string; type: string } | null;
        createdAt: string;
        /** A deleted message keeps its place and loses its text. */
        deletedAt: string | null;
        editedAt: string | null;
        files: { id: string; mediaType: string; name: string; size: number }[];
        id: string;
        kind: "chat" | "status";
        replyTo: { author: string; excerpt: string; seq: number } | null;
        /** The run that ended with this message. */
        run: {
          agent: { enabled: boolean; id: string; name: string; type: string };
          /** Approvals and questions whose answer is on its way to the device. */
          answeredAskIds: string[];
          canAnswer: boolean;
          canApprove: boolean;
          canCancel: boolean;
          /** Whether they may have an approval remembered. */
          canRemember: boolean;
          canRetry: boolean;
          cancelRequested: boolean;
          change: { additions: number; deletions: number; fileCount: number } | null;
          costUsd: number | null;
          createdAt: string;
          device: { id: string; name: string; online: boolean };
          endedAt: string | null;
          failure: {
            message: string;
            reason:
              | "agent_error"
              | "agent_missing"
              | "auth"
              | "check_failed"
              | "deadline"
              | "interrupted"
              | "policy"
              | "project_missing"
              | "quota"
              | "script_error"
              | "setup_failed"
              | "stalled"
              | "unclaimed"
              | "unpaired";
            remedy: string;
          } | null;
          id: string;
          inputTokens: number | null;
          kind: "check" | "job" | "reply" | "round" | "step" | "think" | "workflow";
          /** The number of the last stored event. */
          lastSeq: number;
          outputTokens: number | null;
          parentId: string | null;
          project: { id: string; name: string } | null;
          /** Why the device has not started it yet. */
          queueReason: string | null;
          requester: { id: string; name: string };
          startedAt: string | null;
          status: "cancelled" | "completed" | "failed" | "lost" | "queued" | "running" | "timed_out" | "waiting";
          /** The start of the prompt, so that lists need not read it. */
          summary: string;
          thread: { id: string; title: string } | null;
          triggerId: string | null;
        } | null;
        seq: number;
        text: string;
        user: { handle: string; id: string; name: string } | null;
      }[];
      nextCursor: number | null;
    };
  };
  "messages.edit": {
    type: "mutation";
    input: { messageId: string; text: string };
    output: undefined;
  };
  "messages.delete": {
    type: "mutation";
    input: { messageId: string };
    output: undefined;
  };
  "runs.start": {
    type: "mutation";
    input: {
      /** A name, as in a mention, or an id. By default the caller's own first agent, else the first shared with them. */
      agent?: string;
      /** Agents on the same device that take over, in this order. */
      fallback?: string[];
      id?: string;
      /** A `think` is answered with every tool denied. */
      kind?: "job" | "think";
      maxTokens?: number;
      /** For a `think`: another model than the one that is set, for the device's owner alone. */
      model?: string;
      /** The name of a project on the agent's device, in place of `projectId`. */
      project?: string;
      projectId?: string;
      prompt: string;
      /** False lets it write agents' skills, hooks and configuration. For the device's owner alone. */
      safety?: boolean;
      /** As for `invoke()`: the agent is told the safety rules, and works in its folder beside other such runs. */
      scripted?: boolean;
      /** For a `think`. An agent's program takes neither this nor `maxTokens`. */
      temperature?: number;
      /** The thread that shows the run and gets its answer. The agent is shown none of its history. */
      threadId?: string;
      /** Counted from the run's start, not while it is queued. */
      timeoutMs?: number;
      workspace: string;
    };
    output: { id: string };
  };
  "runs.retry": {
    type: "mutation";
    input: { id?: string; runId: string };
    output: { id: string };
  };
  "runs.cancel": {
    type: "mutation";
    input: { runId: string };
    output: undefined;
  };
  "runs.share": {
    type: "mutation";
    input: { runId: string; shared: boolean };
    output: undefined;
  };
  "runs.list": {
    type: "query";
    input: {
      agentId?: string;
      cursor?: string | null;
      deviceId?: string;
      kind?: "check" | "job" | "reply" | "round" | "step" | "think" | "workflow";
      limit?: number;
      requesterId?: string;
      since?: string;
      status?: ("cancelled" | "completed" | "failed" | "lost" | "queued" | "running" | "timed_out" | "waiting")[];
      threadId?: string;
      workspace: string;
    };
    output: {
      items: {
        agent: { enabled: boolean; id: string; name: string; type: string };
        /** Approvals and questions whose answer is on its way to the device. */
        answeredAskIds: string[];
        canAnswer: boolean;
        canApprove: boolean;
        canCancel: boolean;
        /** Whether they may have an approval remembered. */
        canRemember: boolean;
        canRetry: boolean;
        cancelRequested: boolean;
        change: { additions: number; deletions: number; fileCount: number } | null;
        costUsd: number | null;
        createdAt: string;
        device: { id: string; name: string; online: boolean };
        endedAt: string | null;
        failure: {
          message: string;
          reason:
            | "agent_error"
            | "agent_missing"
            | "auth"
            | "check_failed"
            | "deadline"
            | "interrupted"
            | "policy"
            | "project_missing"
            | "quota"
            | "script_error"
            | "setup_failed"
            | "stalled"
            | "unclaimed"
            | "unpaired";
          remedy: string;
        } | null;
        id: string;
        inputTokens: number | null;
        kind: "check" | "job" | "reply" | "round" | "step" | "think" | "workflow";
        /** The number of the last stored event. */
        lastSeq: number;
        outputTokens: number | null;
        parentId: string | null;
        project: { id: string; name: string } | null;
        /** Why the device has not started it yet. */
        queueReason: string | null;
        requester: { id: string; name: string };
        startedAt: string | null;
        status: "cancelled" | "completed" | "failed" | "lost" | "queued" | "running" | "timed_out" | "waiting";
        /** The start of the prompt, so that lists need not read it. */
        summary: string;
        thread: { id: string; title: string } | null;
        triggerId: string | null;
      }[];
      nextCursor: string | null;
    };
  };
  "runs.get": {
    type: "query";
    input: { runId: string };
    output: {
      agent: { enabled: boolean; id: string; name: string; type: string };
      /** Approvals and questions whose answer is on its way to the device. */
      answeredAskIds: string[];
      canAnswer: boolean;
      canApprove: boolean;
      canCancel: boolean;
      /** Whether they may have an approval remembered. */
      canRemember: boolean;
      canRetry: boolean;
      /** Whether they may change `isShared`. */
      canShare: boolean;
      cancelRequested: boolean;
      change: { additions: number; deletions: number; fileCount: number } | null;
      costUsd: number | null;
      createdAt: string;
      device: { id: string; name: string; online: boolean };
      endedAt: string | null;
      failure: {
        message: string;
        reason:
          | "agent_error"
          | "agent_missing"
          | "auth"
          | "check_failed"
          | "deadline"
          | "interrupted"
          | "policy"
          | "project_missing"
          | "quota"
          | "script_error"
          | "setup_failed"
          | "stalled"
          | "unclaimed"
          | "unpaired";
        remedy: string;
      } | null;
      id: string;
      inputTokens: number | null;
      /** Its requester has opened it to the workspace. Only for a run outside a thread. */
      isShared: boolean;
      kind: "check" | "job" | "reply" | "round" | "step" | "think" | "workflow";
      /** The number of the last stored event. */
      lastSeq: number;
      output: string | null;
      outputTokens: number | null;
      parentId: string | null;
      project: { id: string; name: string } | null;
      prompt: string;
      /** Why the device has not started it yet. */
      queueReason: string | null;
      requester: { id: string; name: string };
      startedAt: string | null;
      status: "cancelled" | "completed" | "failed" | "lost" | "queued" | "running" | "timed_out" | "waiting";
      /** The start of the prompt, so that lists need not read it. */
      summary: string;
      thread: { id: string; title: string } | null;
      triggerId: string | null;
    };
  };
  "runs.tree": {
    type: "query";
    input: { runId: string };
    output: {
      items: {
        costUsd: number | null;
        createdAt: string;
        endedAt: string | null;
        id: string;
        inputTokens: number | null;
        kind: "check" | "job" | "reply" | "round" | "step" | "think" | "workflow";
        outputTokens: number | null;
        parentId: string | null;
        startedAt: string | null;
        status: "cancelled" | "completed" | "failed" | "lost" | "queued" | "running" | "timed_out" | "waiting";
        summary: string;
      }[];
      truncated: boolean;
    };
  };
  "runs.evidence": {
    type: "query";
    input: { runId: string };
    output: {
      actions: {
        branch: string | null;
        commit: string | null;
        createdAt: string;
        kind: "commit" | "compare" | "pull_request" | "push" | "revert";
        url: string | null;
        user: { id: string; name: string };
      }[];
      agent: { id: string; name: string; type: string };
      /** The runs that handed off to this one or started it, from the first on. */
      chain: {
        agent: string | null;
        /** Null for a run that the reader may not see. */
        kind: "check" | "job" | "reply" | "round" | "step" | "think" | "workflow" | null;
        runId: string;
      }[];
      /** `onThisTree` says whether the check ran on `diff.after`. */
      checks: {
        createdAt: string;
        endedAt: string | null;
        failure: {
          message: string;
          reason:
            | "agent_error"
            | "agent_missing"
            | "auth"
            | "check_failed"
            | "deadline"
            | "interrupted"
            | "policy"
            | "project_missing"
            | "quota"
            | "script_error"
            | "setup_failed"
            | "stalled"
            | "unclaimed"
            | "unpaired";
          remedy: string;
        } | null;
        onThisTree: boolean;
        requester: { id: string; name: string };
        result: {
          command: string;
          /** Null when it was stopped. */
          exitCode: number | null;
          /** The end of stdout and stderr together. */
          output: string;
          /** The folder's tree as the command began; null outside git. The result says nothing about any other tree. */
          tree: string | null;
        } | null;
        runId: string;
        status: "cancelled" | "completed" | "failed" | "lost" | "queued" | "running" | "timed_out" | "waiting";
      }[];
      /** The commit made from the workspace that took this run's changes. */
      commit: string | null;
      cost: { inputTokens: number | null; outputTokens: number | null; usd: number | null };
      decisions: {
        /** By the device's clock. */
        at: string;
        by:
          | { name: string; type: "person" }
          | { preset: "ask" | "auto" | "edits" | "read-only"; type: "policy" }
          | { type: "expiry" }
          | null;
        /** Null for a call of which the log has nothing else. */
        call: {
          command?: string;
          /** Where the command runs, if not in the run's own folder. */
          cwd?: string;
          id: string;
          /** The call's arguments as JSON text, where `command` and `edits` do not already say it all. */
          input?: string;
          kind: "edit" | "execute" | "fetch" | "internal" | "other" | "read" | "search" | "workspace";
          /** Every path that the call touches, absolute or relative to the run's root. Empty when unknown. */
          paths: string[];
          /** What a search sees: names alone, or else the text of the files that `globs` match, or of all that git does not ignore. */
          scope?: { globs?: string[]; namesOnly?: boolean };
          /** One line for people. Never an input to the policy. */
          title: string;
        } | null;
        /** `none` for an approval that was still open when the run ended, or is now. */
        decision: "allow" | "deny" | "none";
        note?: string;
        /** Why the policy decided as it did, or asked. */
        reason: string;
      }[];
      device: { id: string; name: string; owner: { id: string; name: string } };
      diff: {
        additions: number;
        after: string;
        before: string;
        /** Null on a detached HEAD. */
        branch: string | null;
        deletions: number;
        /** These count every file, also those past the end of `files`. */
        fileCount: number;
        files: {
          /** Lines. Both are 0 for a binary file. */
          additions: number;
          /** Why `patch` is not the whole change, which a viewer must say. It is empty for `binary` and for `secret` (a file that may hold keys). For `size` it has some whole lines or none, so its last hunk may be shorter than it claims. */
          cut?: "binary" | "secret" | "size";
          deletions: number;
          /** Only when git's mode changed, as from `100644` to `100755`. A link is `120000`. */
          mode?: { from: string; to: string };
          /** Where a renamed file was. */
          oldPath?: string;
          /** Unified hunks from the first `@@` on, with no file header and secrets redacted. Empty if no line changed. */
          patch: string;
          /** Relative to the run's folder, with `/`. Any character but NUL can be in it, also a line break. */
          path: string;
          status: "added" | "deleted" | "modified" | "renamed";
        }[];
        /** Whether the run worked in its thread's own worktree. */
        worktree: boolean;
      } | null;
      /** Retention has removed the log, so `prompt.sent` and `decisions` are empty whatever happened. */
      logRemoved: boolean;
      output: string | null;
      project: { id: string; name: string } | null;
      /** What was asked, and what each agent that tried was sent. */
      prompt: {
        request: string;
        sent: { cwd: string; preset?: "ask" | "auto" | "edits" | "read-only"; text: string }[];
      };
      requester: { id: string; name: string };
      run: {
        createdAt: string;
        endedAt: string | null;
        failure: {
          message: string;
          reason:
            | "agent_error"
            | "agent_missing"
            | "auth"
            | "check_failed"
            | "deadline"
            | "interrupted"
            | "policy"
            | "project_missing"
            | "quota"
            | "script_error"
            | "setup_failed"
            | "stalled"
            | "unclaimed"
            | "unpaired";
          remedy: string;
        } | null;
        id: string;
        kind: "check" | "job" | "reply" | "round" | "step" | "think" | "workflow";
        startedAt: string | null;
        status: "cancelled" | "completed" | "failed" | "lost" | "queued" | "running" | "timed_out" | "waiting";
      };
      thread: { id: string; title: string } | null;
      version: 1;
    };
  };
  "runs.events": {
    type: "query";
    input: {
      afterSeq?: number;
      /** With false, a `diff` event has only its first few files, and no patch. */
      patches?: boolean;
      runId: string;
    };
    output: {
      items: (
        | {
            additions: number;
            after: string;
            at: number;
            before: string;
            /** Null on a detached HEAD. */
            branch: string | null;
            deletions: number;
            /** These count every file, also those past the end of `files`. */
            fileCount: number;
            files: {
              /** Lines. Both are 0 for a binary file. */
              additions: number;
              /** Why `patch` is not the whole change, which a viewer must say. It is empty for `binary` and for `secret` (a file that may hold keys). For `size` it has some whole lines or none, so its last hunk may be shorter than it claims. */
              cut?: "binary" | "secret" | "size";
              deletions: number;
              /** Only when git's mode changed, as from `100644` to `100755`. A link is `120000`. */
              mode?: { from: string; to: string };
              /** Where a renamed file was. */
              oldPath?: string;
              /** Unified hunks from the first `@@` on, with no file header and secrets redacted. Empty if no line changed. */
              patch: string;
              /** Relative to the run's folder, with `/`. Any character but NUL can be in it, also a line break. */
              path: string;
              status: "added" | "deleted" | "modified" | "renamed";
            }[];
            seq: number;
            type: "diff";
            /** Whether the run worked in its thread's own worktree. */
            worktree: boolean;
          }
        | {
            at: number;
            attempts: {
              claimedPassRate?: number;
              cli: string;
              gates: {
                /** What was found. Empty for a pass. */
                detail: string;
                name:
                  | "changes"
                  | "no_regression"
                  | "no_secrets"
                  | "non_doc_changes"
                  | "non_doc_files"
                  | "non_doc_lines"
                  | "pass_rate"
                  | "report"
                  | "test_command_kept"
                  | "tested_tree"
                  | "tests_kept";
                result: "accepted" | "fail" | "hold" | "pass";
              }[];
              /** As the connector measured it, and as the agent claimed. */
              passRate?: number;
              /** `unable`: the CLI did not get as far as an audit. `rebased`: it passed, but the remote moved, so another follows. */
              result: "held" | "passed" | "rebased" | "rejected" | "unable";
              /** The agent's run and that of the tests. Both are children of a round's run, and have the diff and the output. */
              runId?: string;
              /** What the agent says it did, or why it could not. */
              summary: string;
              testRunId?: string;
            }[];
            autopilotId: string;
            /** Only once it is on the remote. */
            commit?: { branch: string; hash: string; subject: string };
            costUsd?: number;
            message: string;
            number: number;
            passRate?: number;
            passRateBefore?: number;
            seq: number;
            /** Absent until the round is over, and so for good in a run that a crash ended. `finished` may have a commit too. */
            status?: "failed" | "finished" | "held" | "interrupted" | "no_changes" | "pushed";
            /** Of all attempts together. The round's run has no `usage` event, since its children have. */
            tokens: number;
            type: "round";
          }
        | {
            at: number;
            blocked?: string;
            mode: "advise" | "enforce" | "off";
            seq: number;
            task?: string;
            type: "agentplane";
          }
        | {
            at: number;
            /** Markdown that the questions are about, such as a plan to confirm. */
            body?: string;
            id: string;
            questions: { multiple: boolean; options: { description?: string; label: string }[]; text: string }[];
            seq: number;
            type: "question";
          }
        | {
            at: number;
            /** The person's name; absent when time ran out. */
            by?: string;
            decision: "allow" | "deny";
            id: string;
            note?: string;
            /** Also allows the like of the call from now on, as the approval offered. */
            remember?: "project" | "thread";
            /** Per question, the chosen labels and any free text. */
            replies?: string[][];
            seq: number;
            type: "answer";
          }
        | {
            at: number;
            call: {
              command?: string;
              /** Where the command runs, if not in the run's own folder. */
              cwd?: string;
              edits?: { newText: string; oldText: string | null; path: string }[];
              id: string;
              /** The call's arguments as JSON text, where `command` and `edits` do not already say it all. */
              input?: string;
              kind: "edit" | "execute" | "fetch" | "internal" | "other" | "read" | "search" | "workspace";
              /** Every path that the call touches, absolute or relative to the run's root. Empty when unknown. */
              paths: string[];
              /** What a search sees: names alone, or else the text of the files that `globs` match, or of all that git does not ignore. */
              scope?: { globs?: string[]; namesOnly?: boolean };
              /** One line for people. Never an input to the policy. */
              title: string;
            };
            cwd: string;
            id: string;
            offer?: {
              /** The calls that count as the like of this one, in words. */
              covers: string;
              /** The name of the project, or of the folder that stands in for one. */
              project: string;
              /** Whose requests alone it holds for: a person or an automation. Null for the owner. */
              requester: string | null;
              scopes: ("project" | "thread")[];
            };
            reason: string;
            seq: number;
            type: "approval";
          }
        | {
            at: number;
            call: {
              command?: string;
              /** Where the command runs, if not in the run's own folder. */
              cwd?: string;
              edits?: { newText: string; oldText: string | null; path: string }[];
              id: string;
              /** The call's arguments as JSON text, where `command` and `edits` do not already say it all. */
              input?: string;
              kind: "edit" | "execute" | "fetch" | "internal" | "other" | "read" | "search" | "workspace";
              /** Every path that the call touches, absolute or relative to the run's root. Empty when unknown. */
              paths: string[];
              /** What a search sees: names alone, or else the text of the files that `globs` match, or of all that git does not ignore. */
              scope?: { globs?: string[]; namesOnly?: boolean };
              /** One line for people. Never an input to the policy. */
              title: string;
            };
            seq: number;
            type: "tool_call";
          }
        | {
            at: number;
            callId: string;
            ok: boolean;
            output: string;
            rulings?: {
              action: "allow" | "deny";
              callId: string;
              preset: "ask" | "auto" | "edits" | "read-only";
              reason: string;
            }[];
            seq: number;
            type: "tool_result";
          }
        | {
            at: number;
            command: string;
            /** Null when it was stopped. */
            exitCode: number | null;
            /** The end of stdout and stderr together. */
            output: string;
            seq: number;
            /** The folder's tree as the command began; null outside git. The result says nothing about any other tree. */
            tree: string | null;
            type: "check";
          }
        | { at: number; costUsd?: number; inputTokens?: number; outputTokens?: number; seq: number; type: "usage" }
        | {
            at: number;
            cwd: string;
            preset?: "ask" | "auto" | "edits" | "read-only";
            seq: number;
            text: string;
            type: "prompt";
          }
        | { at: number; done: number; id: string; label: string; seq: number; total: number; type: "progress" }
        | {
            at: number;
            durationMs?: number;
            /** These two come from an agent that is one process a turn. `stderr` is only the last 2,000 characters. */
            exitCode?: number;
            failure?: {
              message: string;
              reason:
                | "agent_error"
                | "agent_missing"
                | "auth"
                | "check_failed"
                | "deadline"
                | "interrupted"
                | "policy"
                | "project_missing"
                | "quota"
                | "script_error"
                | "setup_failed"
                | "stalled"
                | "unclaimed"
                | "unpaired";
              remedy: string;
            };
            output: string;
            rulings?: {
              action: "allow" | "deny";
              callId: string;
              preset: "ask" | "auto" | "edits" | "read-only";
              reason: string;
            }[];
            seq: number;
            status: "cancelled" | "completed" | "failed" | "timed_out";
            stderr?: string;
            type: "end";
          }
        | {
            at: number;
            entries: { status: "completed" | "in_progress" | "pending"; text: string }[];
            seq: number;
            type: "plan";
          }
        | {
            at: number;
            failure: {
              message: string;
              reason:
                | "agent_error"
                | "agent_missing"
                | "auth"
                | "check_failed"
                | "deadline"
                | "interrupted"
                | "policy"
                | "project_missing"
                | "quota"
                | "script_error"
                | "setup_failed"
                | "stalled"
                | "unclaimed"
                | "unpaired";
              remedy: string;
            };
            from: string;
            seq: number;
            to: string;
            type: "handover";
          }
        | {
            at: number;
            level: "info" | "warning";
            rulings?: {
              action: "allow" | "deny";
              callId: string;
              preset: "ask" | "auto" | "edits" | "read-only";
              reason: string;
            }[];
            seq: number;
            text: string;
            type: "notice";
          }
        | { at: number; seq: number; text: string; type: "text" }
        | { at: number; seq: number; text: string; type: "thought" }
      )[];
      nextCursor: number | null;
    };
  };
  "restores.credentials": {
    type: "query";
    input: { workspace: string };
    output: {
      items: {
        holder: string;
        id: string;
        /** A `webhook` starts runs; the `outgoing` one is sent notifications. */
        kind: "device" | "member" | "outgoing" | "token" | "webhook";
        /** For a member, their role. */
        name: string;
      }[];
      nextCursor: string | null;
    };
  };
  "restores.confirm": {
    type: "mutation";
    input: { revoke?: string[]; workspace: string };
    output: undefined;
  };
  "workflows.list": {
    type: "query";
    input: { workspace: string };
    output: {
      items: {
        device: { id: string; name: string; online: boolean };
        /** Of those started from the workspace, newest first. */
        latestRuns: {
          createdAt: string;
          id: string;
          status: "cancelled" | "completed" | "failed" | "lost" | "queued" | "running" | "timed_out" | "waiting";
        }[];
        name: string;
      }[];
      nextCursor: string | null;
    };
  };
  "workflows.start": {
    type: "mutation";
    input: {
      /** Needed only when several of your devices have a workflow of that name. */
      deviceId?: string;
      id?: string;
      /** Any JSON. The script reads it as `w.input`. */
      input?: unknown;
      name: string;
      /** Where the result is posted. */
      threadId?: string;
      workspace: string;
    };
    output: { id: string };
  };
  "changes.get": {
    type: "query";
    input: { runId: string };
    output: {
      /** What the device's owner has done with it, oldest first. */
      actions: {
        branch: string | null;
        commit: string | null;
        createdAt: string;
        kind: "commit" | "compare" | "pull_request" | "push" | "revert";
        url: string | null;
        user: { id: string; name: string };
      }[];
      additions: number;
      after: string;
      before: string;
      /** Null on a detached HEAD. */
      branch: string | null;
      /** The caller may commit, push and revert. */
      canAct: boolean;
      canCheck: boolean;
      /** The caller may send comments to the agent. */
      canFollowUp: boolean;
      /** False for a run that is only shared with them, and for an autopilot's, which alone checks and commits. */
      canSeeFolder: boolean;
      /** Newest first. */
      checks: {
        createdAt: string;
        endedAt: string | null;
        failure: {
          message: string;
          reason:
            | "agent_error"
            | "agent_missing"
            | "auth"
            | "check_failed"
            | "deadline"
            | "interrupted"
            | "policy"
            | "project_missing"
            | "quota"
            | "script_error"
            | "setup_failed"
            | "stalled"
            | "unclaimed"
            | "unpaired";
          remedy: string;
        } | null;
        requester: { id: string; name: string };
        /** Null until the command has ended, and for a check that never began. The run's log has its output. */
        result: {
          command: string;
          /** Null when it was stopped. */
          exitCode: number | null;
          /** The folder's tree as the command began; null outside git. The result says nothing about any other tree. */
          tree: string | null;
        } | null;
        runId: string;
        status: "cancelled" | "completed" | "failed" | "lost" | "queued" | "running" | "timed_out" | "waiting";
      }[];
      deletions: number;
      /** These count every file, also those past the end of `files`. */
      fileCount: number;
      /** The latest run of the thread that changed this folder, which may be this one. */
      latestRunId: string;
      /** The first few files, without their patches. */
      outline: {
        /** Lines. Both are 0 for a binary file. */
        additions: number;
        /** Why `patch` is not the whole change, which a viewer must say. It is empty for `binary` and for `secret` (a file that may hold keys). For `size` it has some whole lines or none, so its last hunk may be shorter than it claims. */
        cut?: "binary" | "secret" | "size";
        deletions: number;
        /** Only when git's mode changed, as from `100644` to `100755`. A link is `120000`. */
        mode?: { from: string; to: string };
        /** Where a renamed file was. */
        oldPath?: string;
        /** Unified hunks from the first `@@` on, with no file header and secrets redacted. Empty if no line changed. */
        patch: string;
        /** Relative to the run's folder, with `/`. Any character but NUL can be in it, also a line break. */
        path: string;
        status: "added" | "deleted" | "modified" | "renamed";
      }[];
      /** Whether the run worked in its thread's own worktree. */
      worktree: boolean;
    };
  };
  "changes.diff": {
    type: "query";
    input: { runId: string };
    output: {
      additions: number;
      after: string;
      before: string;
      /** Null on a detached HEAD. */
      branch: string | null;
      deletions: number;
      /** These count every file, also those past the end of `files`. */
      fileCount: number;
      files: {
        /** Lines. Both are 0 for a binary file. */
        additions: number;
        /** Why `patch` is not the whole change, which a viewer must say. It is empty for `binary` and for `secret` (a file that may hold keys). For `size` it has some whole lines or none, so its last hunk may be shorter than it claims. */
        cut?: "binary" | "secret" | "size";
        deletions: number;
        /** Only when git's mode changed, as from `100644` to `100755`. A link is `120000`. */
        mode?: { from: string; to: string };
        /** Where a renamed file was. */
        oldPath?: string;
        /** Unified hunks from the first `@@` on, with no file header and secrets redacted. Empty if no line changed. */
        patch: string;
        /** Relative to the run's folder, with `/`. Any character but NUL can be in it, also a line break. */
        path: string;
        status: "added" | "deleted" | "modified" | "renamed";
      }[];
      /** Whether the run worked in its thread's own worktree. */
      worktree: boolean;
    };
  };
  "changes.state": {
    type: "query";
    input: { runId: string };
    output: {
      branch: string | null;
      /** An agent is at work in the folder, so commit and revert are refused for now. */
      busy: boolean;
      /** Files in which the work cannot be told from the owner's unsaved edits. While there are any, no commit is made. */
      entangled: string[];
      hasCheck: boolean;
      /** Null before the first commit. */
      head: string | null;
      /** `host/owner/name` or the remote's name; null with no remote. */
      remote: string | null;
      /** The folder's tree now. A check is current if it has this one. */
      tree: string;
      /** Exactly what `commitChanges` would commit. In the owner's checkout it leaves out what is not this thread's. */
      uncommitted: {
        additions: number;
        after: string;
        before: string;
        deletions: number;
        /** These count every file, also those past the end of `files`. */
        fileCount: number;
        files: {
          /** Lines. Both are 0 for a binary file. */
          additions: number;
          /** Why `patch` is not the whole change, which a viewer must say. It is empty for `binary` and for `secret` (a file that may hold keys). For `size` it has some whole lines or none, so its last hunk may be shorter than it claims. */
          cut?: "binary" | "secret" | "size";
          deletions: number;
          /** Only when git's mode changed, as from `100644` to `100755`. A link is `120000`. */
          mode?: { from: string; to: string };
          /** Where a renamed file was. */
          oldPath?: string;
          /** Unified hunks from the first `@@` on, with no file header and secrets redacted. Empty if no line changed. */
          patch: string;
          /** Relative to the run's folder, with `/`. Any character but NUL can be in it, also a line break. */
          path: string;
          status: "added" | "deleted" | "modified" | "renamed";
        }[];
      };
      /** How many commits `pushChanges` would send. */
      unpushed: number;
      worktree: boolean;
    };
  };
  "changes.reviews": {
    type: "query";
    input: { runId: string };
    output: {
      items: {
        comments: {
          line: number;
          path: string;
          quote: string;
          /** Which version of the file the numbers count in: `old` for lines that were removed. */
          side: "new" | "old";
          /** Where a comment on several lines begins. */
          startLine?: number;
          text: string;
          /** That version's tree. With it, the comment is shown on its line in every diff that has the tree. */
          tree?: string;
        }[];
        createdAt: string;
        id: string;
        user: { id: string; name: string };
      }[];
      nextCursor: string | null;
    };
  };
  "changes.followUp": {
    type: "mutation";
    input: {
      comments: {
        line: number;
        path: string;
        quote: string;
        /** Which version of the file the numbers count in: `old` for lines that were removed. */
        side?: "new" | "old";
        /** Where a comment on several lines begins. */
        startLine?: number;
        text: string;
        /** That version's tree. With it, the comment is shown on its line in every diff that has the tree. */
        tree?: string;
      }[];
      id?: string;
      /** About the change as a whole. */
      note?: string;
      runId: string;
    };
    output: { runId: string };
  };
  "changes.check": {
    type: "mutation";
    input: { id?: string; runId: string };
    output: { id: string };
  };
  "changes.commit": {
    type: "mutation";
    input: { head: string | null; message: string; runId: string; tree: string };
    output: { branch: string; commit: string };
  };
  "changes.push": {
    type: "mutation";
    input: { head: string; runId: string };
    output: { branch: string; remote: string };
  };
  "changes.openPullRequest": {
    type: "mutation";
    input: { body?: string; head: string; runId: string; title: string };
    output: { opened: boolean; url: string };
  };
  "changes.revert": {
    type: "mutation";
    input: { runId: string };
    output: { fileCount: number; tree: string };
  };
  "approvals.list": {
    type: "query";
    input: { workspace: string };
    output: {
      items: {
        createdAt: string;
        event:
          | {
              additions: number;
              after: string;
              at: number;
              before: string;
              /** Null on a detached HEAD. */
              branch: string | null;
              deletions: number;
              /** These count every file, also those past the end of `files`. */
              fileCount: number;
              files: {
                /** Lines. Both are 0 for a binary file. */
                additions: number;
                /** Why `patch` is not the whole change, which a viewer must say. It is empty for `binary` and for `secret` (a file that may hold keys). For `size` it has some whole lines or none, so its last hunk may be shorter than it claims. */
                cut?: "binary" | "secret" | "size";
                deletions: number;
                /** Only when git's mode changed, as from `100644` to `100755`. A link is `120000`. */
                mode?: { from: string; to: string };
                /** Where a renamed file was. */
                oldPath?: string;
                /** Unified hunks from the first `@@` on, with no file header and secrets redacted. Empty if no line changed. */
                patch: string;
                /** Relative to the run's folder, with `/`. Any character but NUL can be in it, also a line break. */
                path: string;
                status: "added" | "deleted" | "modified" | "renamed";
              }[];
              type: "diff";
              /** Whether the run worked in its thread's own worktree. */
              worktree: boolean;
            }
          | {
              at: number;
              attempts: {
                claimedPassRate?: number;
                cli: string;
                gates: {
                  /** What was found. Empty for a pass. */
                  detail: string;
                  name:
                    | "changes"
                    | "no_regression"
                    | "no_secrets"
                    | "non_doc_changes"
                    | "non_doc_files"
                    | "non_doc_lines"
                    | "pass_rate"
                    | "report"
                    | "test_command_kept"
                    | "tested_tree"
                    | "tests_kept";
                  result: "accepted" | "fail" | "hold" | "pass";
                }[];
                /** As the connector measured it, and as the agent claimed. */
                passRate?: number;
                /** `unable`: the CLI did not get as far as an audit. `rebased`: it passed, but the remote moved, so another follows. */
                result: "held" | "passed" | "rebased" | "rejected" | "unable";
                /** The agent's run and that of the tests. Both are children of a round's run, and have the diff and the output. */
                runId?: string;
                /** What the agent says it did, or why it could not. */
                summary: string;
                testRunId?: string;
              }[];
              autopilotId: string;
              /** Only once it is on the remote. */
              commit?: { branch: string; hash: string; subject: string };
              costUsd?: number;
              message: string;
              number: number;
              passRate?: number;
              passRateBefore?: number;
              /** Absent until the round is over, and so for good in a run that a crash ended. `finished` may have a commit too. */
              status?: "failed" | "finished" | "held" | "interrupted" | "no_changes" | "pushed";
              /** Of all attempts together. The round's run has no `usage` event, since its children have. */
              tokens: number;
              type: "round";
            }
          | { at: number; blocked?: string; mode: "advise" | "enforce" | "off"; task?: string; type: "agentplane" }
          | {
              at: number;
              /** Markdown that the questions are about, such as a plan to confirm. */
              body?: string;
              id: string;
              questions: { multiple: boolean; options: { description?: string; label: string }[]; text: string }[];
              type: "question";
            }
          | {
              at: number;
              /** The person's name; absent when time ran out. */
              by?: string;
              decision: "allow" | "deny";
              id: string;
              note?: string;
              /** Also allows the like of the call from now on, as the approval offered. */
              remember?: "project" | "thread";
              /** Per question, the chosen labels and any free text. */
              replies?: string[][];
              type: "answer";
            }
          | {
              at: number;
              call: {
                command?: string;
                /** Where the command runs, if not in the run's own folder. */
                cwd?: string;
                edits?: { newText: string; oldText: string | null; path: string }[];
                id: string;
                /** The call's arguments as JSON text, where `command` and `edits` do not already say it all. */
                input?: string;
                kind: "edit" | "execute" | "fetch" | "internal" | "other" | "read" | "search" | "workspace";
                /** Every path that the call touches, absolute or relative to the run's root. Empty when unknown. */
                paths: string[];
                /** What a search sees: names alone, or else the text of the files that `globs` match, or of all that git does not ignore. */
                scope?: { globs?: string[]; namesOnly?: boolean };
                /** One line for people. Never an input to the policy. */
                title: string;
              };
              cwd: string;
              id: string;
              offer?: {
                /** The calls that count as the like of this one, in words. */
                covers: string;
                /** The name of the project, or of the folder that stands in for one. */
                project: string;
                /** Whose requests alone it holds for: a person or an automation. Null for the owner. */
                requester: string | null;
                scopes: ("project" | "thread")[];
              };
              reason: string;
              type: "approval";
            }
          | {
              at: number;
              call: {
                command?: string;
                /** Where the command runs, if not in the run's own folder. */
                cwd?: string;
                edits?: { newText: string; oldText: string | null; path: string }[];
                id: string;
                /** The call's arguments as JSON text, where `command` and `edits` do not already say it all. */
                input?: string;
                kind: "edit" | "execute" | "fetch" | "internal" | "other" | "read" | "search" | "workspace";
                /** Every path that the call touches, absolute or relative to the run's root. Empty when unknown. */
                paths: string[];
                /** What a search sees: names alone, or else the text of the files that `globs` match, or of all that git does not ignore. */
                scope?: { globs?: string[]; namesOnly?: boolean };
                /** One line for people. Never an input to the policy. */
                title: string;
              };
              type: "tool_call";
            }
          | {
              at: number;
              callId: string;
              ok: boolean;
              output: string;
              rulings?: {
                action: "allow" | "deny";
                callId: string;
                preset: "ask" | "auto" | "edits" | "read-only";
                reason: string;
              }[];
              type: "tool_result";
            }
          | {
              at: number;
              command: string;
              /** Null when it was stopped. */
              exitCode: number | null;
              /** The end of stdout and stderr together. */
              output: string;
              /** The folder's tree as the command began; null outside git. The result says nothing about any other tree. */
              tree: string | null;
              type: "check";
            }
          | { at: number; costUsd?: number; inputTokens?: number; outputTokens?: number; type: "usage" }
          | { at: number; cwd: string; preset?: "ask" | "auto" | "edits" | "read-only"; text: string; type: "prompt" }
          | { at: number; done: number; id: string; label: string; total: number; type: "progress" }
          | {
              at: number;
              durationMs?: number;
              /** These two come from an agent that is one process a turn. `stderr` is only the last 2,000 characters. */
              exitCode?: number;
              failure?: {
                message: string;
                reason:
                  | "agent_error"
                  | "agent_missing"
                  | "auth"
                  | "check_failed"
                  | "deadline"
                  | "interrupted"
                  | "policy"
                  | "project_missing"
                  | "quota"
                  | "script_error"
                  | "setup_failed"
                  | "stalled"
                  | "unclaimed"
                  | "unpaired";
                remedy: string;
              };
              output: string;
              rulings?: {
                action: "allow" | "deny";
                callId: string;
                preset: "ask" | "auto" | "edits" | "read-only";
                reason: string;
              }[];
              status: "cancelled" | "completed" | "failed" | "timed_out";
              stderr?: string;
              type: "end";
            }
          | { at: number; entries: { status: "completed" | "in_progress" | "pending"; text: string }[]; type: "plan" }
          | {
              at: number;
              failure: {
                message: string;
                reason:
                  | "agent_error"
                  | "agent_missing"
                  | "auth"
                  | "check_failed"
                  | "deadline"
                  | "interrupted"
                  | "policy"
                  | "project_missing"
                  | "quota"
                  | "script_error"
                  | "setup_failed"
                  | "stalled"
                  | "unclaimed"
                  | "unpaired";
                remedy: string;
              };
              from: string;
              to: string;
              type: "handover";
            }
          | {
              at: number;
              level: "info" | "warning";
              rulings?: {
                action: "allow" | "deny";
                callId: string;
                preset: "ask" | "auto" | "edits" | "read-only";
                reason: string;
              }[];
              text: string;
              type: "notice";
            }
          | { at: number; text: string; type: "text" }
          | { at: number; text: string; type: "thought" };
        id: string;
        run: {
          agent: { enabled: boolean; id: string; name: string; type: string };
          /** Approvals and questions whose answer is on its way to the device. */
          answeredAskIds: string[];
          canAnswer: boolean;
          canApprove: boolean;
          /** Whether they may have an approval remembered. */
          canRemember: boolean;
          device: { id: string; name: string; online: boolean };
          id: string;
          requester: { id: string; name: string };
          status: "cancelled" | "completed" | "failed" | "lost" | "queued" | "running" | "timed_out" | "waiting";
          /** Null if the run is closed to the reader. */
          summary: string | null;
          thread: { id: string; title: string } | null;
        };
        runId: string;
      }[];
      nextCursor: string | null;
    };
  };
  "approvals.decide": {
    type: "mutation";
    input: { approvalId: string; decision: "allow" | "deny"; note?: string; remember?: "project" | "thread" };
    output: undefined;
  };
  "approvals.setApprovers": {
    type: "mutation";
    input: { agentId: string; userIds: string[] };
    output: undefined;
  };
  "policy.ofWorkspace": {
    type: "query";
    input: { workspace: string };
    output: {
      others?: "ask" | "auto" | "edits" | "read-only";
      /** For requests of the device's owner, and for anyone else's. */
      owner?: "ask" | "auto" | "edits" | "read-only";
      rules: {
        action: "ask" | "deny";
        /** `command`: a program and some of its words, as in `git push`. `path`: reading or changing what a glob matches, as in `secrets/**`. `write`: only changing it. `tool`: one of `RULE_TOOLS`. */
        on: "command" | "path" | "tool" | "write";
        pattern: string;
      }[];
    };
  };
  "policy.setForWorkspace": {
    type: "mutation";
    input: {
      policy: {
        others?: "ask" | "auto" | "edits" | "read-only";
        /** For requests of the device's owner, and for anyone else's. */
        owner?: "ask" | "auto" | "edits" | "read-only";
        rules?: {
          action: "ask" | "deny";
          /** `command`: a program and some of its words, as in `git push`. `path`: reading or changing what a glob matches, as in `secrets/**`. `write`: only changing it. `tool`: one of `RULE_TOOLS`. */
          on: "command" | "path" | "tool" | "write";
          pattern: string;
        }[];
      };
      workspace: string;
    };
    output: undefined;
  };
  "policy.rehearseForWorkspace": {
    type: "mutation";
    input: {
      policy: {
        others?: "ask" | "auto" | "edits" | "read-only";
        /** For requests of the device's owner, and for anyone else's. */
        owner?: "ask" | "auto" | "edits" | "read-only";
        rules?: {
          action: "ask" | "deny";
          /** `command`: a program and some of its words, as in `git push`. `path`: reading or changing what a glob matches, as in `secrets/**`. `write`: only changing it. `tool`: one of `RULE_TOOLS`. */
          on: "command" | "path" | "tool" | "write";
          pattern: string;
        }[];
      };
      workspace: string;
    };
    output: {
      /** How many calls it decides otherwise. */
      changed: number;
      /** The latest of those. Equal ones are listed once, with their latest run. */
      changes: {
        call: string;
        from: "allow" | "ask" | "deny";
        reason: string;
        runId: string;
        times: number;
        to: "allow" | "ask" | "deny";
      }[];
      /** False if time ran out before the oldest runs. */
      complete: boolean;
      draft: { allow: number; ask: number; deny: number };
      now: { allow: number; ask: number; deny: number };
      /** The devices that had runs to replay and were offline, or did not answer. Their calls are missing. */
      offline: string[];
      runs: number;
    };
  };
  "policy.ofAgent": {
    type: "query";
    input: { agentId: string };
    output: {
      approvers: { id: string; name: string }[];
      /** Null until its device has told. */
      enforcement: {
        asks: "everything" | "most" | "nothing";
        /** It is a command line that the owner wrote, and has no tools to decide on. */
        isOwnCommand?: boolean;
        unasked?: string;
      } | null;
      others: {
        /** The level that sets it. Where several do, the one nearest the machine. */
        level: "agent" | "default" | "device" | "workspace";
        preset: "ask" | "auto" | "edits" | "read-only";
        /** The program cannot be held to these terms, so such a request fails. */
        refused: boolean;
      };
      owner: {
        /** The level that sets it. Where several do, the one nearest the machine. */
        level: "agent" | "default" | "device" | "workspace";
        preset: "ask" | "auto" | "edits" | "read-only";
        /** The program cannot be held to these terms, so such a request fails. */
        refused: boolean;
      };
      /** The agent's own level. */
      policy: {
        others?: "ask" | "auto" | "edits" | "read-only";
        /** For requests of the device's owner, and for anyone else's. */
        owner?: "ask" | "auto" | "edits" | "read-only";
        rules: {
          action: "ask" | "deny";
          /** `command`: a program and some of its words, as in `git push`. `path`: reading or changing what a glob matches, as in `secrets/**`. `write`: only changing it. `tool`: one of `RULE_TOOLS`. */
          on: "command" | "path" | "tool" | "write";
          pattern: string;
        }[];
      };
      ruleCounts: { agent: number; device: number; workspace: number };
    };
  };
  "policy.setForAgent": {
    type: "mutation";
    input: {
      agentId: string;
      policy: {
        others?: "ask" | "auto" | "edits" | "read-only";
        /** For requests of the device's owner, and for anyone else's. */
        owner?: "ask" | "auto" | "edits" | "read-only";
        rules?: {
          action: "ask" | "deny";
          /** `command`: a program and some of its words, as in `git push`. `path`: reading or changing what a glob matches, as in `secrets/**`. `write`: only changing it. `tool`: one of `RULE_TOOLS`. */
          on: "command" | "path" | "tool" | "write";
          pattern: string;
        }[];
      };
    };
    output: undefined;
  };
  "policy.rehearseForAgent": {
    type: "mutation";
    input: {
      agentId: string;
      policy: {
        others?: "ask" | "auto" | "edits" | "read-only";
        /** For requests of the device's owner, and for anyone else's. */
        owner?: "ask" | "auto" | "edits" | "read-only";
        rules?: {
          action: "ask" | "deny";
          /** `command`: a program and some of its words, as in `git push`. `path`: reading or changing what a glob matches, as in `secrets/**`. `write`: only changing it. `tool`: one of `RULE_TOOLS`. */
          on: "command" | "path" | "tool" | "write";
          pattern: string;
        }[];
      };
    };
    output: {
      /** How many calls it decides otherwise. */
      changed: number;
      /** The latest of those. Equal ones are listed once, with their latest run. */
      changes: {
        call: string;
        from: "allow" | "ask" | "deny";
        reason: string;
        runId: string;
        times: number;
        to: "allow" | "ask" | "deny";
      }[];
      /** False if time ran out before the oldest runs. */
      complete: boolean;
      draft: { allow: number; ask: number; deny: number };
      now: { allow: number; ask: number; deny: number };
      /** The devices that had runs to replay and were offline, or did not answer. Their calls are missing. */
      offline: string[];
      runs: number;
    };
  };
  "policy.grants": {
    type: "query";
    input: { agentId: string };
    output: {
      items: {
        agent: string;
        /** The calls that count as the like of this one, in words. */
        covers: string;
        createdAt: number;
        id: string;
        /** The name of the project, or of the folder that stands in for one. */
        project: string;
        /** Whose requests alone it holds for: a person or an automation. Null for the owner. */
        requester: string | null;
        /** Null if it holds in the whole project. */
        threadId: string | null;
        /** Null for a grant that is not for a thread, or whose thread is closed to the owner. */
        threadTitle: string | null;
      }[];
      nextCursor: string | null;
    };
  };
  "policy.revokeGrant": {
    type: "mutation";
    input: { agentId: string; grantId: string };
    output: undefined;
  };
  "questions.list": {
    type: "query";
    input: { workspace: string };
    output: {
      items: {
        createdAt: string;
        event:
          | {
              additions: number;
              after: string;
              at: number;
              before: string;
              /** Null on a detached HEAD. */
              branch: string | null;
              deletions: number;
              /** These count every file, also those past the end of `files`. */
              fileCount: number;
              files: {
                /** Lines. Both are 0 for a binary file. */
                additions: number;
                /** Why `patch` is not the whole change, which a viewer must say. It is empty for `binary` and for `secret` (a file that may hold keys). For `size` it has some whole lines or none, so its last hunk may be shorter than it claims. */
                cut?: "binary" | "secret" | "size";
                deletions: number;
                /** Only when git's mode changed, as from `100644` to `100755`. A link is `120000`. */
                mode?: { from: string; to: string };
                /** Where a renamed file was. */
                oldPath?: string;
                /** Unified hunks from the first `@@` on, with no file header and secrets redacted. Empty if no line changed. */
                patch: string;
                /** Relative to the run's folder, with `/`. Any character but NUL can be in it, also a line break. */
                path: string;
                status: "added" | "deleted" | "modified" | "renamed";
              }[];
              type: "diff";
              /** Whether the run worked in its thread's own worktree. */
              worktree: boolean;
            }
          | {
              at: number;
              attempts: {
                claimedPassRate?: number;
                cli: string;
                gates: {
                  /** What was found. Empty for a pass. */
                  detail: string;
                  name:
                    | "changes"
                    | "no_regression"
                    | "no_secrets"
                    | "non_doc_changes"
                    | "non_doc_files"
                    | "non_doc_lines"
                    | "pass_rate"
                    | "report"
                    | "test_command_kept"
                    | "tested_tree"
                    | "tests_kept";
                  result: "accepted" | "fail" | "hold" | "pass";
                }[];
                /** As the connector measured it, and as the agent claimed. */
                passRate?: number;
                /** `unable`: the CLI did not get as far as an audit. `rebased`: it passed, but the remote moved, so another follows. */
                result: "held" | "passed" | "rebased" | "rejected" | "unable";
                /** The agent's run and that of the tests. Both are children of a round's run, and have the diff and the output. */
                runId?: string;
                /** What the agent says it did, or why it could not. */
                summary: string;
                testRunId?: string;
              }[];
              autopilotId: string;
              /** Only once it is on the remote. */
              commit?: { branch: string; hash: string; subject: string };
              costUsd?: number;
              message: string;
              number: number;
              passRate?: number;
              passRateBefore?: number;
              /** Absent until the round is over, and so for good in a run that a crash ended. `finished` may have a commit too. */
              status?: "failed" | "finished" | "held" | "interrupted" | "no_changes" | "pushed";
              /** Of all attempts together. The round's run has no `usage` event, since its children have. */
              tokens: number;
              type: "round";
            }
          | { at: number; blocked?: string; mode: "advise" | "enforce" | "off"; task?: string; type: "agentplane" }
          | {
              at: number;
              /** Markdown that the questions are about, such as a plan to confirm. */
              body?: string;
              id: string;
              questions: { multiple: boolean; options: { description?: string; label: string }[]; text: string }[];
              type: "question";
            }
          | {
              at: number;
              /** The person's name; absent when time ran out. */
              by?: string;
              decision: "allow" | "deny";
              id: string;
              note?: string;
              /** Also allows the like of the call from now on, as the approval offered. */
              remember?: "project" | "thread";
              /** Per question, the chosen labels and any free text. */
              replies?: string[][];
              type: "answer";
            }
          | {
              at: number;
              call: {
                command?: string;
                /** Where the command runs, if not in the run's own folder. */
                cwd?: string;
                edits?: { newText: string; oldText: string | null; path: string }[];
                id: string;
                /** The call's arguments as JSON text, where `command` and `edits` do not already say it all. */
                input?: string;
                kind: "edit" | "execute" | "fetch" | "internal" | "other" | "read" | "search" | "workspace";
                /** Every path that the call touches, absolute or relative to the run's root. Empty when unknown. */
                paths: string[];
                /** What a search sees: names alone, or else the text of the files that `globs` match, or of all that git does not ignore. */
                scope?: { globs?: string[]; namesOnly?: boolean };
                /** One line for people. Never an input to the policy. */
                title: string;
              };
              cwd: string;
              id: string;
              offer?: {
                /** The calls that count as the like of this one, in words. */
                covers: string;
                /** The name of the project, or of the folder that stands in for one. */
                project: string;
                /** Whose requests alone it holds for: a person or an automation. Null for the owner. */
                requester: string | null;
                scopes: ("project" | "thread")[];
              };
              reason: string;
              type: "approval";
            }
          | {
              at: number;
              call: {
                command?: string;
                /** Where the command runs, if not in the run's own folder. */
                cwd?: string;
                edits?: { newText: string; oldText: string | null; path: string }[];
                id: string;
                /** The call's arguments as JSON text, where `command` and `edits` do not already say it all. */
                input?: string;
                kind: "edit" | "execute" | "fetch" | "internal" | "other" | "read" | "search" | "workspace";
                /** Every path that the call touches, absolute or relative to the run's root. Empty when unknown. */
                paths: string[];
                /** What a search sees: names alone, or else the text of the files that `globs` match, or of all that git does not ignore. */
                scope?: { globs?: string[]; namesOnly?: boolean };
                /** One line for people. Never an input to the policy. */
                title: string;
              };
              type: "tool_call";
            }
          | {
              at: number;
              callId: string;
              ok: boolean;
              output: string;
              rulings?: {
                action: "allow" | "deny";
                callId: string;
                preset: "ask" | "auto" | "edits" | "read-only";
                reason: string;
              }[];
              type: "tool_result";
            }
          | {
              at: number;
              command: string;
              /** Null when it was stopped. */
              exitCode: number | null;
              /** The end of stdout and stderr together. */
              output: string;
              /** The folder's tree as the command began; null outside git. The result says nothing about any other tree. */
              tree: string | null;
              type: "check";
            }
          | { at: number; costUsd?: number; inputTokens?: number; outputTokens?: number; type: "usage" }
          | { at: number; cwd: string; preset?: "ask" | "auto" | "edits" | "read-only"; text: string; type: "prompt" }
          | { at: number; done: number; id: string; label: string; total: number; type: "progress" }
          | {
              at: number;
              durationMs?: number;
              /** These two come from an agent that is one process a turn. `stderr` is only the last 2,000 characters. */
              exitCode?: number;
              failure?: {
                message: string;
                reason:
                  | "agent_error"
                  | "agent_missing"
                  | "auth"
                  | "check_failed"
                  | "deadline"
                  | "interrupted"
                  | "policy"
                  | "project_missing"
                  | "quota"
                  | "script_error"
                  | "setup_failed"
                  | "stalled"
                  | "unclaimed"
                  | "unpaired";
                remedy: string;
              };
              output: string;
              rulings?: {
                action: "allow" | "deny";
                callId: string;
                preset: "ask" | "auto" | "edits" | "read-only";
                reason: string;
              }[];
              status: "cancelled" | "completed" | "failed" | "timed_out";
              stderr?: string;
              type: "end";
            }
          | { at: number; entries: { status: "completed" | "in_progress" | "pending"; text: string }[]; type: "plan" }
          | {
              at: number;
              failure: {
                message: string;
                reason:
                  | "agent_error"
                  | "agent_missing"
                  | "auth"
                  | "check_failed"
                  | "deadline"
                  | "interrupted"
                  | "policy"
                  | "project_missing"
                  | "quota"
                  | "script_error"
                  | "setup_failed"
                  | "stalled"
                  | "unclaimed"
                  | "unpaired";
                remedy: string;
              };
              from: string;
              to: string;
              type: "handover";
            }
          | {
              at: number;
              level: "info" | "warning";
              rulings?: {
                action: "allow" | "deny";
                callId: string;
                preset: "ask" | "auto" | "edits" | "read-only";
                reason: string;
              }[];
              text: string;
              type: "notice";
            }
          | { at: number; text: string; type: "text" }
          | { at: number; text: string; type: "thought" };
        id: string;
        run: {
          agent: { enabled: boolean; id: string; name: string; type: string };
          /** Approvals and questions whose answer is on its way to the device. */
          answeredAskIds: string[];
          canAnswer: boolean;
          canApprove: boolean;
          /** Whether they may have an approval remembered. */
          canRemember: boolean;
          device: { id: string; name: string; online: boolean };
          id: string;
          requester: { id: string; name: string };
          status: "cancelled" | "completed" | "failed" | "lost" | "queued" | "running" | "timed_out" | "waiting";
          /** Null if the run is closed to the reader. */
          summary: string | null;
          thread: { id: string; title: string } | null;
        };
        runId: string;
      }[];
      nextCursor: string | null;
    };
  };
  "questions.answer": {
    type: "mutation";
    input: { questionId: string; replies: string[][] };
    output: undefined;
  };
  "triggers.list": {
    type: "query";
    input: { workspace: string };
    output: {
      items: {
        /** To change, run and resume it, all of which act with its creator's rights. */
        canEdit: boolean;
        canGrant: boolean;
        /** To pause and to delete it. */
        canStop: boolean;
        creator: { id: string; name: string };
        device: { id: string; name: string; owner: { id: string; name: string } };
        /** The latest, newest first. */
        firings: {
          at: string;
          id: string;
          /** Null when it was skipped, or the run was deleted with its thread. */
          run: {
            id: string;
            status: "cancelled" | "completed" | "failed" | "lost" | "queued" | "running" | "timed_out" | "waiting";
          } | null;
          /** Why it started no run, and how many times in a row until `at`. */
          skipped: {
            count: number;
            message: string;
            reason:
              | "agent_off"
              | "creator"
              | "missed"
              | "not_shared"
              | "overlap"
              | "paused"
              | "target_gone"
              | "thread_archived"
              | "thread_gone"
              | "workspace_paused";
          } | null;
          source: "manual" | "schedule" | "webhook";
        }[];
        id: string;
        name: string;
        nextAt: string | null;
        paused: boolean;
        preset: "ask" | "auto" | "edits" | "read-only" | null;
        /** Why it would be skipped now. */
        problem: string | null;
        revision: number;
        target:
          | {
              agent: { id: string; name: string };
              project: { id: string; name: string } | null;
              prompt: string;
              type: "agent";
            }
          | { input?: unknown; type: "workflow"; workflow: string };
        /** Null when it was deleted, or is not yours to see. */
        thread: { id: string; title: string } | null;
        when: { cron: string; timeZone: string; type: "schedule"; words: string } | { queue: boolean; type: "webhook" };
      }[];
      nextCursor: string | null;
    };
  };
  "triggers.firings": {
    type: "query";
    input: { cursor?: string | null; limit?: number; triggerId: string };
    output: {
      items: {
        at: string;
        id: string;
        /** Null when it was skipped, or the run was deleted with its thread. */
        run: {
          id: string;
          status: "cancelled" | "completed" | "failed" | "lost" | "queued" | "running" | "timed_out" | "waiting";
        } | null;
        /** Why it started no run, and how many times in a row until `at`. */
        skipped: {
          count: number;
          message: string;
          reason:
            | "agent_off"
            | "creator"
            | "missed"
            | "not_shared"
            | "overlap"
            | "paused"
            | "target_gone"
            | "thread_archived"
            | "thread_gone"
            | "workspace_paused";
        } | null;
        source: "manual" | "schedule" | "webhook";
      }[];
      nextCursor: string | null;
    };
  };
  "triggers.explain": {
    type: "query";
    input: { cron: string; timeZone?: string };
    output: { cron: string; next: string[]; timeZone: string; words: string };
  };
  "triggers.create": {
    type: "mutation";
    input: {
      id?: string;
      name: string;
      /** Only the device's owner may give one. */
      preset?: "ask" | "auto" | "edits" | "read-only";
      target:
        | {
            /** A name, as in a mention, or an id. */
            agent: string;
            projectId?: string;
            prompt: string;
            type: "agent";
          }
        | { deviceId?: string; input?: unknown; type: "workflow"; workflow: string };
      /** Where results are posted. A new trigger without one gets a private thread. */
      threadId?: string;
      when:
        | { cron: string; timeZone?: string; type: "schedule" }
        | {
            /** Lets calls wait for an unfinished run, in place of being refused. */
            queue?: boolean;
            type: "webhook";
          };
      workspace: string;
    };
    output: {
      id: string;
      threadId: string | null;
      /** A webhook's secret address. It is returned once, and not to a repeat. */
      url: string | null;
    };
  };
  "triggers.update": {
    type: "mutation";
    input: {
      name?: string;
      target?:
        | {
            /** A name, as in a mention, or an id. */
            agent: string;
            projectId?: string;
            prompt: string;
            type: "agent";
          }
        | { deviceId?: string; input?: unknown; type: "workflow"; workflow: string };
      /** Where results are posted. A new trigger without one gets a private thread. */
      threadId?: string;
      triggerId: string;
      when?:
        | { cron: string; timeZone?: string; type: "schedule" }
        | {
            /** Lets calls wait for an unfinished run, in place of being refused. */
            queue?: boolean;
            type: "webhook";
          };
    };
    output: undefined;
  };
  "triggers.setPaused": {
    type: "mutation";
    input: { paused: boolean; triggerId: string };
    output: undefined;
  };
  "triggers.grant": {
    type: "mutation";
    input: {
      /** Null withdraws the grant. */
      preset: "ask" | "auto" | "edits" | "read-only" | null;
      /** The trigger's, as you read it. It is refused if the trigger has changed since. */
      revision: number;
      triggerId: string;
    };
    output: undefined;
  };
  "triggers.rotate": {
    type: "mutation";
    input: { triggerId: string };
    output: { url: string };
  };
  "triggers.run": {
    type: "mutation";
    input: {
      /** Stands in for a webhook call's body. */
      body?: string;
      id?: string;
      triggerId: string;
    };
    output: {
      /** Null if the run of an earlier call with the same key has been deleted. */
      runId: string | null;
    };
  };
  "triggers.delete": {
    type: "mutation";
    input: { triggerId: string };
    output: undefined;
  };
  "autopilots.list": {
    type: "query";
    input: { workspace: string };
    output: {
      items: {
        branch: string;
        /** The enabled CLIs, in the order in which they are tried. */
        clis: string[];
        /** While it is offline, the rest is what it last said. */
        device: { id: string; name: string; online: boolean };
        id: string;
        /** Newest first. */
        latestRounds: {
          at: string;
          number: number;
          outcome: "failed" | "finished" | "held" | "interrupted" | "lost" | "no_changes" | "pushed" | "running";
          runId: string;
        }[];
        name: string;
        nextDigestAt: string | null;
        nextRoundAt: string | null;
        pause: {
          /** All but `person` and `cap` are news to the owner. `held`: a round waits for a person to accept or drop it. */
          cause:
            "cap" | "config" | "failed" | "held" | "no_cli" | "offline" | "person" | "push_refused" | "quota" | "token";
          /** New for each pause, so that its owner is told once. */
          id: string;
          /** What happened and what to do, as plain text. */
          reason: string;
          resumesAt: string | null;
          runId: string | null;
        } | null;
        /** `host/owner/name`; null for a remote that is a folder. */
        remote: string | null;
        /** The round at work. */
        runId: string | null;
        /** `waiting` is between two rounds of a loop. `stopped` has no loop, and `finished` ended its own. */
        state: "finished" | "paused" | "running" | "stopped" | "waiting";
        task: string;
      }[];
      nextCursor: string | null;
    };
  };
  "autopilots.get": {
    type: "query";
    input: { autopilotId: string };
    output: {
      branch: string;
      /** The enabled CLIs, in the order in which they are tried. */
      clis: string[];
      /** While it is offline, the rest is what it last said. */
      device: { id: string; name: string; online: boolean };
      id: string;
      /** Newest first. */
      latestRounds: {
        at: string;
        number: number;
        outcome: "failed" | "finished" | "held" | "interrupted" | "lost" | "no_changes" | "pushed" | "running";
        runId: string;
      }[];
      name: string;
      nextDigestAt: string | null;
      nextRoundAt: string | null;
      pause: {
        /** All but `person` and `cap` are news to the owner. `held`: a round waits for a person to accept or drop it. */
        cause:
          "cap" | "config" | "failed" | "held" | "no_cli" | "offline" | "person" | "push_refused" | "quota" | "token";
        /** New for each pause, so that its owner is told once. */
        id: string;
        /** What happened and what to do, as plain text. */
        reason: string;
        resumesAt: string | null;
        runId: string | null;
      } | null;
      /** `host/owner/name`; null for a remote that is a folder. */
      remote: string | null;
      /** The round at work. */
      runId: string | null;
      /** `waiting` is between two rounds of a loop. `stopped` has no loop, and `finished` ended its own. */
      state: "finished" | "paused" | "running" | "stopped" | "waiting";
      task: string;
    };
  };
  "autopilots.rounds": {
    type: "query";
    input: { autopilotId: string; cursor?: number | null; limit?: number };
    output: {
      items: {
        at: string;
        attempts: {
          claimedPassRate?: number;
          cli: string;
          gates: {
            /** What was found. Empty for a pass. */
            detail: string;
            name:
              | "changes"
              | "no_regression"
              | "no_secrets"
              | "non_doc_changes"
              | "non_doc_files"
              | "non_doc_lines"
              | "pass_rate"
              | "report"
              | "test_command_kept"
              | "tested_tree"
              | "tests_kept";
            result: "accepted" | "fail" | "hold" | "pass";
          }[];
          hasDiff: boolean;
          /** As the connector measured it, and as the agent claimed. */
          passRate?: number;
          /** `unable`: the CLI did not get as far as an audit. `rebased`: it passed, but the remote moved, so another follows. */
          result: "held" | "passed" | "rebased" | "rejected" | "unable";
          /** The agent's run and that of the tests. Both are children of a round's run, and have the diff and the output. */
          runId?: string;
          /** What the agent says it did, or why it could not. */
          summary: string;
          testRunId?: string;
        }[];
        autopilotId: string;
        /** Only once it is on the remote. */
        commit?: { branch: string; hash: string; subject: string };
        costUsd?: number;
        /** Whether `changes.diff` has one for the run. */
        hasDiff: boolean;
        /** False if the round went on in a later run. */
        isLatest: boolean;
        message: string;
        number: number;
        outcome: "failed" | "finished" | "held" | "interrupted" | "lost" | "no_changes" | "pushed" | "running";
        passRate?: number;
        passRateBefore?: number;
        runId: string;
        /** Of all attempts together. The round's run has no `usage` event, since its children have. */
        tokens: number;
      }[];
      nextCursor: number | null;
    };
  };
  "autopilots.round": {
    type: "query";
    input: { runId: string };
    output: {
      at: string;
      attempts: {
        claimedPassRate?: number;
        cli: string;
        gates: {
          /** What was found. Empty for a pass. */
          detail: string;
          name:
            | "changes"
            | "no_regression"
            | "no_secrets"
            | "non_doc_changes"
            | "non_doc_files"
            | "non_doc_lines"
            | "pass_rate"
            | "report"
            | "test_command_kept"
            | "tested_tree"
            | "tests_kept";
          result: "accepted" | "fail" | "hold" | "pass";
        }[];
        hasDiff: boolean;
        /** As the connector measured it, and as the agent claimed. */
        passRate?: number;
        /** `unable`: the CLI did not get as far as an audit. `rebased`: it passed, but the remote moved, so another follows. */
        result: "held" | "passed" | "rebased" | "rejected" | "unable";
        /** The agent's run and that of the tests. Both are children of a round's run, and have the diff and the output. */
        runId?: string;
        /** What the agent says it did, or why it could not. */
        summary: string;
        testRunId?: string;
      }[];
      autopilotId: string;
      /** Only once it is on the remote. */
      commit?: { branch: string; hash: string; subject: string };
      costUsd?: number;
      /** Whether `changes.diff` has one for the run. */
      hasDiff: boolean;
      /** False if the round went on in a later run. */
      isLatest: boolean;
      message: string;
      number: number;
      outcome: "failed" | "finished" | "held" | "interrupted" | "lost" | "no_changes" | "pushed" | "running";
      passRate?: number;
      passRateBefore?: number;
      runId: string;
      /** Of all attempts together. The round's run has no `usage` event, since its children have. */
      tokens: number;
    };
  };
  "autopilots.trend": {
    type: "query";
    input: { autopilotId: string; days?: number; utcOffsetMinutes?: number };
    output: {
      /** There are older rounds in the period, which it leaves out. */
      clipped: boolean;
      stepMs: number;
      /** Oldest first, with no gaps. */
      steps: {
        costUsd: number | null;
        passRate: number | null;
        runs: number;
        runsWithoutCost: number;
        /** The runs that each figure leaves out. */
        runsWithoutTokens: number;
        start: string;
        /** Null when there were runs and none reported the figure. */
        tokens: number | null;
      }[];
      total: {
        costUsd: number | null;
        passRate: number | null;
        runs: number;
        runsWithoutCost: number;
        /** The runs that each figure leaves out. */
        runsWithoutTokens: number;
        /** Null when there were runs and none reported the figure. */
        tokens: number | null;
      };
    };
  };
  "autopilots.digests": {
    type: "query";
    input: { autopilotId: string; limit?: number };
    output: {
      items: {
        /** The latest few, newest first. */
        commits: { hash: string; runId: string; subject: string }[];
        /** Null for the coming one, which holds the rounds so far. */
        sentAt: string | null;
        text: string;
      }[];
      nextCursor: string | null;
    };
  };
  "autopilots.setTask": {
    type: "mutation";
    input: { autopilotId: string; task: string };
    output: {
      branch: string;
      /** The enabled CLIs, in the order in which they are tried. */
      clis: string[];
      /** While it is offline, the rest is what it last said. */
      device: { id: string; name: string; online: boolean };
      id: string;
      /** Newest first. */
      latestRounds: {
        at: string;
        number: number;
        outcome: "failed" | "finished" | "held" | "interrupted" | "lost" | "no_changes" | "pushed" | "running";
        runId: string;
      }[];
      name: string;
      nextDigestAt: string | null;
      nextRoundAt: string | null;
      pause: {
        /** All but `person` and `cap` are news to the owner. `held`: a round waits for a person to accept or drop it. */
        cause:
          "cap" | "config" | "failed" | "held" | "no_cli" | "offline" | "person" | "push_refused" | "quota" | "token";
        /** New for each pause, so that its owner is told once. */
        id: string;
        /** What happened and what to do, as plain text. */
        reason: string;
        resumesAt: string | null;
        runId: string | null;
      } | null;
      /** `host/owner/name`; null for a remote that is a folder. */
      remote: string | null;
      /** The round at work. */
      runId: string | null;
      /** `waiting` is between two rounds of a loop. `stopped` has no loop, and `finished` ended its own. */
      state: "finished" | "paused" | "running" | "stopped" | "waiting";
      task: string;
    };
  };
  "autopilots.run": {
    type: "mutation";
    input: { autopilotId: string };
    output: {
      branch: string;
      /** The enabled CLIs, in the order in which they are tried. */
      clis: string[];
      /** While it is offline, the rest is what it last said. */
      device: { id: string; name: string; online: boolean };
      id: string;
      /** Newest first. */
      latestRounds: {
        at: string;
        number: number;
        outcome: "failed" | "finished" | "held" | "interrupted" | "lost" | "no_changes" | "pushed" | "running";
        runId: string;
      }[];
      name: string;
      nextDigestAt: string | null;
      nextRoundAt: string | null;
      pause: {
        /** All but `person` and `cap` are news to the owner. `held`: a round waits for a person to accept or drop it. */
        cause:
          "cap" | "config" | "failed" | "held" | "no_cli" | "offline" | "person" | "push_refused" | "quota" | "token";
        /** New for each pause, so that its owner is told once. */
        id: string;
        /** What happened and what to do, as plain text. */
        reason: string;
        resumesAt: string | null;
        runId: string | null;
      } | null;
      /** `host/owner/name`; null for a remote that is a folder. */
      remote: string | null;
      /** The round at work. */
      runId: string | null;
      /** `waiting` is between two rounds of a loop. `stopped` has no loop, and `finished` ended its own. */
      state: "finished" | "paused" | "running" | "stopped" | "waiting";
      task: string;
    };
  };
  "autopilots.pause": {
    type: "mutation";
    input: { autopilotId: string };
    output: {
      branch: string;
      /** The enabled CLIs, in the order in which they are tried. */
      clis: string[];
      /** While it is offline, the rest is what it last said. */
      device: { id: string; name: string; online: boolean };
      id: string;
      /** Newest first. */
      latestRounds: {
        at: string;
        number: number;
        outcome: "failed" | "finished" | "held" | "interrupted" | "lost" | "no_changes" | "pushed" | "running";
        runId: string;
      }[];
      name: string;
      nextDigestAt: string | null;
      nextRoundAt: string | null;
      pause: {
        /** All but `person` and `cap` are news to the owner. `held`: a round waits for a person to accept or drop it. */
        cause:
          "cap" | "config" | "failed" | "held" | "no_cli" | "offline" | "person" | "push_refused" | "quota" | "token";
        /** New for each pause, so that its owner is told once. */
        id: string;
        /** What happened and what to do, as plain text. */
        reason: string;
        resumesAt: string | null;
        runId: string | null;
      } | null;
      /** `host/owner/name`; null for a remote that is a folder. */
      remote: string | null;
      /** The round at work. */
      runId: string | null;
      /** `waiting` is between two rounds of a loop. `stopped` has no loop, and `finished` ended its own. */
      state: "finished" | "paused" | "running" | "stopped" | "waiting";
      task: string;
    };
  };
  "autopilots.resume": {
    type: "mutation";
    input: { autopilotId: string; held?: { decision: "accept" | "drop"; pauseId: string } };
    output: {
      branch: string;
      /** The enabled CLIs, in the order in which they are tried. */
      clis: string[];
      /** While it is offline, the rest is what it last said. */
      device: { id: string; name: string; online: boolean };
      id: string;
      /** Newest first. */
      latestRounds: {
        at: string;
        number: number;
        outcome: "failed" | "finished" | "held" | "interrupted" | "lost" | "no_changes" | "pushed" | "running";
        runId: string;
      }[];
      name: string;
      nextDigestAt: string | null;
      nextRoundAt: string | null;
      pause: {
        /** All but `person` and `cap` are news to the owner. `held`: a round waits for a person to accept or drop it. */
        cause:
          "cap" | "config" | "failed" | "held" | "no_cli" | "offline" | "person" | "push_refused" | "quota" | "token";
        /** New for each pause, so that its owner is told once. */
        id: string;
        /** What happened and what to do, as plain text. */
        reason: string;
        resumesAt: string | null;
        runId: string | null;
      } | null;
      /** `host/owner/name`; null for a remote that is a folder. */
      remote: string | null;
      /** The round at work. */
      runId: string | null;
      /** `waiting` is between two rounds of a loop. `stopped` has no loop, and `finished` ended its own. */
      state: "finished" | "paused" | "running" | "stopped" | "waiting";
      task: string;
    };
  };
  "inbox.count": {
    type: "query";
    input: { workspace: string };
    output: {
      /** Unread news, by the id of its thread, else of its run or autopilot. */
      unread: Record<string, number>;
      /** Approvals and questions that are open. */
      waiting: number;
    };
  };
  "inbox.list": {
    type: "query";
    input: { cursor?: string | null; limit?: number; workspace: string };
    output: {
      items: {
        createdAt: string;
        event:
          | "approval"
          | "cancelled"
          | "completed"
          | "digest"
          | "failed"
          | "held"
          | "lost"
          | "mention"
          | "paused"
          | "question"
          | "queued"
          | "running"
          | "timed_out"
          | "waiting";
        excerpt: string;
        id: string;
        kind: "ask" | "autopilot" | "mention" | "run";
        /** The page that it leads to. */
        path: string;
        readAt: string | null;
        threadTitle: string | null;
        title: string;
      }[];
      nextCursor: string | null;
    };
  };
  "inbox.markRead": {
    type: "mutation";
    input: { id?: string; placeId?: string; runId?: string; workspace: string };
    output: undefined;
  };
  "webhooks.get": {
    type: "query";
    input: { workspace: string };
    output: {
      /** The rest of the address is not shown again, since it often is a credential. */
      host: string;
      /** Null if the latest attempt succeeded. */
      lastError: string | null;
      lastTriedAt: string | null;
    } | null;
  };
  "webhooks.set": {
    type: "mutation";
    input: { url: string; workspace: string };
    output: { secret: string };
  };
  "webhooks.remove": {
    type: "mutation";
    input: { workspace: string };
    output: undefined;
  };
  "webhooks.test": {
    type: "mutation";
    input: { workspace: string };
    output: {
      /** Null on success. */
      error: string | null;
      /** Absent if there was no answer. */
      status?: number;
    };
  };
  "search.find": {
    type: "query";
    input: { cursor?: number | null; limit?: number; query: string; workspace: string };
    output: {
      items: {
        /** The person or agent who wrote it. */
        author: string | null;
        createdAt: string;
        /** A message's place. Null for the result of a run that has no thread. */
        message: { seq: number; threadId: string; threadTitle: string } | null;
        runId: string | null;
        snippet: { match: boolean; text: string }[];
      }[];
      nextCursor: number | null;
    };
  };
}
