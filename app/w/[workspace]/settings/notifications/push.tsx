import { useMutation, useQuery } from "@tanstack/react-query";
import { Bell, BellOff } from "lucide-react";
import type { ReactNode } from "react";
import { api, client } from "../../../../_lib/api";
import { ThingAvatar } from "../../../../_ui/avatar";
import { Button } from "../../../../_ui/button";
import { List, ListRow } from "../../../../_ui/list";
import { ErrorNote, Note } from "../../../../_ui/note";

async function pushManager(): Promise<PushManager> {
  return (await navigator.serviceWorker.ready).pushManager;
}

async function dropSubscription(): Promise<void> {
  await (await (await pushManager()).getSubscription())?.unsubscribe();
}

async function turnOn(applicationServerKey: string): Promise<void> {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error("This browser blocks notifications from Muster. Allow them in its site settings, then try again.");
  }
  // One that is left over may be someone else's, or made for another key.
  await dropSubscription();
  const subscription = await (
    await pushManager()
  )
    .subscribe({ userVisibleOnly: true, applicationServerKey })
    .catch((cause: unknown) => {
      throw new Error("This browser could not subscribe. Check that it is online and not in a private window.", {
        cause,
      });
    });
  const { p256dh = "", auth = "" } = subscription.toJSON().keys ?? {};
  await client.push.subscribe.mutate({ endpoint: subscription.endpoint, keys: { p256dh, auth } });
}

async function turnOff(): Promise<void> {
  await client.push.unsubscribe.mutate();
  await dropSubscription();
}

export function Push(): ReactNode {
  const { data, error, refetch } = useQuery(api.push.status.queryOptions());
  const supported = "serviceWorker" in navigator && "PushManager" in window;
  const on = supported && data?.subscribed === true && Notification.permission === "granted";
  const toggle = useMutation({
    mutationFn: () => (on ? turnOff() : turnOn(data?.publicKey ?? "")),
    onSettled: () => refetch(),
  });

  if (!supported) {
    return (
      <Note tone="info">
        {isSecureContext
          ? "This browser offers no push here. On an iPhone or iPad, add Muster to the Home Screen and open it there."
          : "Browsers offer push only over HTTPS. Ask the server's operator for an https:// address."}
      </Note>
    );
  }
  return (
    <>
      <List label="Push notifications">
        <ListRow
          icon={<ThingAvatar icon={on ? Bell : BellOff} />}
          title="This browser"
          facts={[on ? "On until you sign out" : "Off"]}
          actions={
            <Button size="small" disabled={!data || toggle.isPending} onClick={() => toggle.mutate()}>
              {on ? "Turn off" : "Turn on"}
            </Button>
          }
        />
      </List>
      <ErrorNote error={toggle.error ?? error} />
    </>
  );
}
