import { WifiOff } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import { connection } from "../../../_lib/live/live";
import { useSignal } from "../../../_lib/use-signal";
import { Banner } from "./banner";

/** Most drops mend sooner than this, and are not worth a word. */
const GRACE_MS = 1000;

export function OfflineBanner(): ReactNode {
  const offline = useSignal(connection.offline);
  const [shown, setShown] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setShown(offline), offline ? GRACE_MS : 0);
    return () => clearTimeout(timer);
  }, [offline]);

  return (
    <div role="status">
      {shown && <Banner icon={WifiOff}>Offline. Reconnecting, and your agents carry on meanwhile.</Banner>}
    </div>
  );
}
