import { useMutation } from "@tanstack/react-query";
import { useEffect, type ReactNode } from "react";
import { api, type Outputs } from "../../../_lib/api";
import { formatTimer } from "../../../_lib/format";
import { useNow } from "../../../_lib/use-now";
import { Button } from "../../../_ui/button";
import { CopyField } from "../../../_ui/copy";
import { ErrorNote, Note } from "../../../_ui/note";
import { Spinner } from "../../../_ui/spinner";
import { useWorkspace } from "../_shell/workspace";

type Offer = Outputs["devices"]["createPairingCode"];

/** The line that pairs a machine, with a fresh code in it. */
export function Pairing(): ReactNode {
  const { workspace } = useWorkspace();
  const { mutate, data: offer, error } = useMutation(api.devices.createPairingCode.mutationOptions());
  useEffect(() => mutate({ workspace }), [mutate, workspace]);

  const renew = (
    <Button size="small" onClick={() => mutate({ workspace })}>
      Get a new code
    </Button>
  );
  return (
    <div className="min-h-52 space-y-2.5">
      <p className="text-soft">Run this in a terminal on the machine that has your code. It needs Node 26 or later.</p>
      <ErrorNote error={error} />
      {error && renew}
      {offer && <Command offer={offer} renew={renew} />}
    </div>
  );
}

function Command({ offer, renew }: { offer: Offer; renew: ReactNode }): ReactNode {
  const left = Date.parse(offer.expiresAt) - useNow(1000);
  return (
    <>
      <CopyField text={offer.command} what="Pairing command" />
      <div className="flex min-h-6.5 flex-wrap items-center gap-x-2 text-xs text-muted [&>svg]:size-3.5">
        {left > 0 ? (
          <>
            <Spinner />
            <span className="mr-auto">Waiting for the device…</span>
            <span role="timer" className="tabular-nums">
              Works once, for {formatTimer(left)} more
            </span>
          </>
        ) : (
          <>
            <span className="mr-auto text-warn">This code has expired.</span>
            {renew}
          </>
        )}
      </div>
      {offer.loopbackOnly && (
        <Note tone="info">
          <p className="text-xs leading-5 text-soft">
            Only this machine can reach the server. To pair another, restart it with <code>HOST=0.0.0.0</code> and{" "}
            <code>PUBLIC_URL</code> set to its address, preferably behind HTTPS.
          </p>
        </Note>
      )}
      {offer.plainHttp && (
        <Note tone="warning">
          <p className="text-xs leading-5 text-soft">
            This address is plain HTTP, which others on the network can read and change. Put the server behind HTTPS, or
            add <code>--allow-http</code> to the command on a network that you trust.
          </p>
        </Note>
      )}
    </>
  );
}
