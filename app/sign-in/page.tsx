"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "../_lib/api";
import { Button } from "../_ui/button";
import { onFields, TextField } from "../_ui/field";
import { Gate } from "../_ui/gate";
import { ErrorNote } from "../_ui/note";
import { ProviderButtons } from "./providers";
import { pageToReturnTo, signInAndOpen } from "./sign-in";

export default function SignIn(): ReactNode {
  const setup = useQuery(api.setup.status.queryOptions());
  const submit = useMutation({
    mutationFn: (field: (name: string) => string) => signInAndOpen(field("email"), field("password"), pageToReturnTo()),
  });
  if (setup.isPending) return <title>Muster</title>;
  if (setup.data?.needed) redirect("/setup");

  return (
    <Gate title="Sign in to Muster">
      <ProviderButtons next={pageToReturnTo()} />
      <form className="grid gap-4" onSubmit={onFields(submit.mutate)}>
        <TextField label="Email" name="email" type="email" autoComplete="username" required autoFocus />
        <TextField label="Password" name="password" type="password" autoComplete="current-password" required />
        <Button type="submit" variant="primary" className="mt-1" disabled={submit.isPending || submit.isSuccess}>
          Sign in
        </Button>
        <ErrorNote error={submit.error} />
      </form>
      <p className="mt-5 text-center text-xs text-balance text-muted">
        Forgot your password? Whoever runs this server can reset it.
      </p>
    </Gate>
  );
}
