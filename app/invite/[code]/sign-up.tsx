import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { client } from "../../_lib/api";
import { Button } from "../../_ui/button";
import { NewPasswordField, onFields, TextField } from "../../_ui/field";
import { ErrorNote } from "../../_ui/note";
import { ProviderButtons } from "../../sign-in/providers";
import { signInAndOpen } from "../../sign-in/sign-in";

export function SignUp({ code, home }: { code: string; home: string }): ReactNode {
  const submit = useMutation({
    async mutationFn(field: (name: string) => string): Promise<void> {
      const [email, password] = [field("email"), field("password")];
      await client.invites.accept.mutate({ code, email, password, name: field("name") });
      await signInAndOpen(email, password, home);
    },
  });
  return (
    <>
      <ProviderButtons next={home} />
      <form className="grid gap-4" onSubmit={onFields(submit.mutate)}>
        <TextField label="Your name" name="name" autoComplete="name" required autoFocus />
        <TextField label="Email" name="email" type="email" autoComplete="username" required />
        <NewPasswordField label="Password" name="password" />
        <Button type="submit" variant="primary" className="mt-1" disabled={submit.isPending || submit.isSuccess}>
          Join workspace
        </Button>
        <ErrorNote error={submit.error} />
      </form>
      <p className="mt-5 text-center text-xs text-muted">
        Already have an account here?{" "}
        <Link href={`/sign-in?next=/invite/${code}`} className="font-medium text-accent-ink underline">
          Sign in
        </Link>
      </p>
    </>
  );
}
