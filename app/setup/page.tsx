"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { api, client } from "../_lib/api";
import { explain } from "../_lib/errors";
import { Button, buttonClass } from "../_ui/button";
import { NewPasswordField, onFields, TextField } from "../_ui/field";
import { Gate } from "../_ui/gate";
import { ErrorNote } from "../_ui/note";
import { signInAndOpen } from "../sign-in/sign-in";

async function createOwner(field: (name: string) => string): Promise<void> {
  const [email, password] = [field("email"), field("password")];
  await client.setup.createOwner.mutate({
    setupToken: field("token"),
    name: field("name"),
    workspace: field("workspace"),
    email,
    password,
  });
  await signInAndOpen(email, password, "/");
}

export default function Setup(): ReactNode {
  const { data, error } = useQuery(api.setup.status.queryOptions());
  const submit = useMutation({ mutationFn: createOwner });
  if (error && !data) throw new Error(explain(error));
  if (!data) return <title>Muster</title>;

  if (!data.needed) {
    return (
      <Gate title="Muster is already set up" lead="The setup link works only once.">
        <Link href="/sign-in" className={buttonClass({ variant: "primary" })}>
          Sign in
        </Link>
      </Gate>
    );
  }

  const token = new URLSearchParams(location.search).get("token");
  return (
    <Gate title="Set up Muster" lead="Create the owner’s account and the first workspace.">
      <form className="grid gap-4" onSubmit={onFields(submit.mutate)}>
        {token ? (
          <input type="hidden" name="token" value={token} />
        ) : (
          <TextField
            label="Setup token"
            name="token"
            hint="It ends the link that the server printed when it started."
            autoComplete="off"
            required
            autoFocus
          />
        )}
        <TextField label="Your name" name="name" autoComplete="name" required autoFocus={Boolean(token)} />
        <TextField label="Email" name="email" type="email" autoComplete="username" required />
        <NewPasswordField label="Password" name="password" />
        <TextField label="Workspace name" name="workspace" autoComplete="organization" required />
        <Button type="submit" variant="primary" className="mt-1" disabled={submit.isPending || submit.isSuccess}>
          Create workspace
        </Button>
        <ErrorNote error={submit.error} />
      </form>
    </Gate>
  );
}
