"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "../_lib/api";
import { Button } from "../_ui/button";
import { onFields, TextField } from "../_ui/field";
import { Gate } from "../_ui/gate";
import { ErrorNote } from "../_ui/note";
import { signInAndOpen } from "./sign-in";

export default function SignIn(): ReactNode {
  const setup = useQuery(api.setup.status.queryOptions());
  const submit = useMutation({
    mutationFn: (field: (name: string) => string) =>
      signInAndOpen(field("email"), field("password"), new URLSearchParams(location.search).get("next") ?? ""),
  });
  if (setup.isPending) return <title>Muster</title>;
  if (setup.data?.needed) redirect("/setup");

  return (
    <Gate title="Sign in to Muster">
      <form className="grid gap-4" onSubmit={onFields(submit.mutate)}>
        <TextField label="Email" name="email" type="email" autoComplete="username" required autoFocus />
        <TextField label="Password" name="password" type="password" autoComplete="current-password" required />
        <Button type="submit" variant="primary" className="mt-1" disabled={submit.isPending || submit.isSuccess}>
          Sign in
        </Button>
        <ErrorNote error={submit.error} />
      </form>
    </Gate>
  );
}
