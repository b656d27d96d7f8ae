import { WifiOff } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import { connection } from "../../../_lib/live/live";
import { useSignal } from "../../../_lib/use-signal";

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
      {shown && (
        <p className="flex items-center justify-center gap-2 border-b bg-warn/8 px-3 py-1.5 text-xs text-soft">
          <WifiOff className="size-3.5 text-warn" />
          Offline. Reconnecting, and your agents carry on meanwhile.
        </p>
      )}
    </div>
  );
}
