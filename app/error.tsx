"use client";

import type { ReactNode } from "react";
import { explain } from "./_lib/errors";
import { Button } from "./_ui/button";
import { Gate } from "./_ui/gate";

export default function ErrorPage({ error }: { error: unknown }): ReactNode {
  return (
    <Gate title="This page could not be shown" lead={explain(error)}>
      <Button onClick={() => location.reload()}>Reload</Button>
    </Gate>
  );
}
