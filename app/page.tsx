"use client";

import { useQuery } from "@tanstack/react-query";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "./_lib/api";
import { errorCode, explain } from "./_lib/errors";
import { Button } from "./_ui/button";
import { Gate } from "./_ui/gate";
import { signOutTo } from "./sign-in/sign-out";

export default function Home(): ReactNode {
  const { data, error } = useQuery(api.accounts.me.queryOptions());
  if (errorCode(error) === "UNAUTHORIZED") redirect("/sign-in");
  if (error) throw new Error(explain(error));
  if (!data) return <title>Muster</title>;

  const [workspace] = data.workspaces;
  if (workspace) redirect(`/w/${workspace.slug}`);
  return (
    <Gate
      title="You are in no workspace"
      lead="Ask an admin of one for an invitation link, and open it in this browser."
    >
      <Button onClick={() => signOutTo("/sign-in")}>Sign out</Button>
    </Gate>
  );
}
