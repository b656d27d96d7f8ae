"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, client } from "../../../../_lib/api";
import { Button } from "../../../../_ui/button";
import { ConfirmButton } from "../../../../_ui/confirm-button";
import { ErrorNote } from "../../../../_ui/note";
import { Section } from "../../../../_ui/section";
import { useWorkspace } from "../../_shell/workspace";
import { NameForm } from "../name-form";

export default function WorkspacePage(): ReactNode {
  const { workspace, name, role, isAdmin, paused } = useWorkspace();
  const resume = useMutation(api.workspaces.setPaused.mutationOptions());
  return (
    <>
      {isAdmin && (
        <>
          <Section title="Workspace name" lead={`Links and scripts know it as ${workspace}, which does not change.`}>
            <NameForm
              label="Workspace name"
              name={name}
              rename={(name) => client.workspaces.rename.mutate({ workspace, name })}
            />
          </Section>
          <Section
            title="Pause all agents"
            lead="Stops every run in this workspace, and holds new ones until you resume."
          >
            {paused ? (
              <Button
                size="small"
                variant="primary"
                disabled={resume.isPending}
                onClick={() => resume.mutate({ workspace, paused: false })}
              >
                Resume all agents
              </Button>
            ) : (
              <ConfirmButton
                action="Pause"
                object={`all agents in ${name}`}
                consequence="Runs under way are stopped, and do not start again by themselves. Queued and new runs wait. People can still post."
                onConfirm={() => client.workspaces.setPaused.mutate({ workspace, paused: true })}
              />
            )}
            <ErrorNote error={resume.error} />
          </Section>
        </>
      )}
      <Section title="Leave this workspace" lead={`Your role in ${name} is ${role}.`}>
        <ConfirmButton
          action="Leave"
          object={name}
          consequence="Your runs here stop, your tokens end and your devices are unpaired. What you wrote stays. Coming back takes a new invitation."
          onConfirm={() => client.members.leave.mutate({ workspace }).then(() => location.replace("/"))}
        />
      </Section>
    </>
  );
}
