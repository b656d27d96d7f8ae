"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../_lib/api";
import { Button } from "../_ui/button";
import { onFields, TextField } from "../_ui/field";
import { Gate } from "../_ui/gate";
import { ErrorNote } from "../_ui/note";

export default function NewWorkspace(): ReactNode {
  const create = useMutation(
    api.workspaces.create.mutationOptions({ onSuccess: ({ workspace }) => location.replace(`/w/${workspace}`) }),
  );
  return (
    <Gate title="Create a workspace" lead="It has its own people, devices and threads. You will be its owner.">
      <form className="grid gap-4" onSubmit={onFields((field) => create.mutate({ name: field("name") }))}>
        <TextField label="Workspace name" name="name" autoComplete="organization" required autoFocus />
        <Button type="submit" variant="primary" disabled={create.isPending || create.isSuccess}>
          Create workspace
        </Button>
        <Button variant="ghost" className="-mt-2" onClick={() => history.back()}>
          Cancel
        </Button>
        <ErrorNote error={create.error} />
      </form>
    </Gate>
  );
}
