import { useMutation, useQuery } from "@tanstack/react-query";
import { LogIn } from "lucide-react";
import type { ReactNode } from "react";
import { api, client } from "../../../_lib/api";
import { refresh } from "../../../_lib/live/live";
import { ThingAvatar } from "../../../_ui/avatar";
import { Button } from "../../../_ui/button";
import { ConfirmButton } from "../../../_ui/confirm-button";
import { NewPasswordField, onFields, TextField } from "../../../_ui/field";
import { List, ListRow } from "../../../_ui/list";
import { ErrorNote } from "../../../_ui/note";
import { Section } from "../../../_ui/section";
import { goToProvider } from "../../../sign-in/providers";
import { useWorkspace } from "../_shell/workspace";

const reload = (): Promise<void> => refresh(api.accounts.pathKey());

export function SignInMethods(): ReactNode {
  const { data, error } = useQuery(api.accounts.signInMethods.queryOptions());
  if (!data) return <ErrorNote error={error} />;
  return (
    <>
      <Section title="Password" lead="A new password signs out your other browsers.">
        <PasswordForm hasPassword={data.hasPassword} />
      </Section>
      {data.providers.length > 0 && (
        <Section title="Other ways to sign in">
          <List label="Sign-in providers">
            {data.providers.map(({ id, name, connected }) => (
              <ListRow
                key={id}
                icon={<ThingAvatar icon={LogIn} />}
                title={name}
                facts={[connected ? "Connected" : "Not connected"]}
                actions={
                  connected ? (
                    <ConfirmButton
                      action="Disconnect"
                      object={name}
                      consequence="It will no longer sign you in. You can connect it again."
                      onConfirm={() => client.accounts.disconnectProvider.mutate({ provider: id }).then(reload)}
                    />
                  ) : (
                    <Button
                      size="small"
                      aria-label={`Connect ${name}`}
                      onClick={() => goToProvider(id, location.pathname)}
                    >
                      Connect
                    </Button>
                  )
                }
              />
            ))}
          </List>
        </Section>
      )}
    </>
  );
}

function PasswordForm({ hasPassword }: { hasPassword: boolean }): ReactNode {
  const { email } = useWorkspace().me.user;
  const change = useMutation(api.accounts.changePassword.mutationOptions({ gcTime: 0, onSuccess: reload }));
  return (
    <form
      // A new form is an empty one.
      key={change.isSuccess ? change.submittedAt : undefined}
      className="grid max-w-sm gap-4"
      onSubmit={onFields((field) => change.mutate({ currentPassword: field("current"), newPassword: field("new") }))}
    >
      <input hidden readOnly autoComplete="username" value={email} />
      {hasPassword && (
        <TextField label="Current password" name="current" type="password" autoComplete="current-password" required />
      )}
      <NewPasswordField label="New password" name="new" />
      <div className="flex items-center gap-3">
        <Button type="submit" disabled={change.isPending}>
          {hasPassword ? "Change password" : "Set password"}
        </Button>
        <p role="status" className="text-good">
          {change.isSuccess && "Your new password is set."}
        </p>
      </div>
      <ErrorNote error={change.error} />
    </form>
  );
}
