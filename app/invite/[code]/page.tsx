"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "../../_lib/api";
import { explain } from "../../_lib/errors";
import { Button, buttonClass } from "../../_ui/button";
import { Gate } from "../../_ui/gate";
import { ErrorNote } from "../../_ui/note";
import { signOutTo } from "../../sign-in/sign-out";
import { SignUp } from "./sign-up";

// Reading again would find the invitation used, or for a moment nobody signed in, and take the form away.
const ONCE = { staleTime: Infinity, refetchOnWindowFocus: false, refetchOnReconnect: false, retryOnMount: false };

export default function Invitation(): ReactNode {
  const { code } = useParams<{ code: string }>();
  const invite = useQuery(api.invites.preview.queryOptions({ code }, ONCE));
  const me = useQuery(api.accounts.me.queryOptions(undefined, ONCE));
  const setup = useQuery(api.setup.status.queryOptions());
  const join = useMutation(
    api.invites.join.mutationOptions({ onSuccess: ({ workspace }) => location.replace(`/w/${workspace}`) }),
  );

  if (invite.error) {
    return (
      <Gate title="This invitation does not work" lead={explain(invite.error)}>
        <Link href="/" className={buttonClass()}>
          Go to Muster
        </Link>
      </Gate>
    );
  }
  if (!invite.data || me.isPending || setup.isPending) return <title>Muster</title>;

  const { workspace, role, invitedBy } = invite.data;
  const home = `/w/${workspace.slug}`;
  if (me.data?.workspaces.some(({ slug }) => slug === workspace.slug)) {
    return (
      <Gate title={`You are already in ${workspace.name}`} lead="The link is still unused, and works for someone else.">
        <Link href={home} className={buttonClass({ variant: "primary" })}>
          Open the workspace
        </Link>
      </Gate>
    );
  }
  return (
    <Gate title={`Join ${workspace.name}`} lead={`${invitedBy} has invited you with the role ${role}.`}>
      {me.data ? (
        <div className="grid gap-2">
          <p className="mb-2 text-center wrap-anywhere text-soft">You are signed in as {me.data.user.email}.</p>
          <Button variant="primary" disabled={join.isPending || join.isSuccess} onClick={() => join.mutate({ code })}>
            Join workspace
          </Button>
          <Button variant="ghost" onClick={() => signOutTo(location.pathname)}>
            Use another account
          </Button>
          <ErrorNote error={join.error} />
        </div>
      ) : (
        <SignUp code={code} home={home} />
      )}
    </Gate>
  );
}
