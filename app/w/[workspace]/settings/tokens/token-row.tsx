import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import type { Outputs } from "../../../../_lib/api";
import { useNow } from "../../../../_lib/use-now";
import { ThingAvatar } from "../../../../_ui/avatar";
import { ConfirmButton } from "../../../../_ui/confirm-button";
import { ListRow } from "../../../../_ui/list";
import { Moment } from "../../../../_ui/time";

interface TokenRowProps {
  token: Outputs["tokens"]["list"]["items"][number];
  onRevoke: () => Promise<void>;
}

export function TokenRow({ token: { name, scope, expiresAt, lastUsedAt }, onRevoke }: TokenRowProps): ReactNode {
  const expired = Date.parse(expiresAt) < useNow(60_000);
  return (
    <ListRow
      icon={<ThingAvatar icon={KeyRound} />}
      title={name}
      badge={expired && <span className="text-xs text-bad">Expired</span>}
      facts={[
        `Scope ${scope}`,
        <>
          {expired ? "expired" : "expires"} <Moment at={expiresAt} />
        </>,
        lastUsedAt ? (
          <>
            last used <Moment at={lastUsedAt} />
          </>
        ) : (
          "never used"
        ),
      ]}
      actions={
        <ConfirmButton
          action="Revoke"
          object={name}
          consequence="Whatever uses this token, or one created with it, loses access at once. This cannot be undone."
          onConfirm={onRevoke}
        />
      }
    />
  );
}
