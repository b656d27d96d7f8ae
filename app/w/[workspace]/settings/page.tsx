"use client";

import { Monitor, Moon, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { client } from "../../../_lib/api";
import { setTheme, useStored } from "../../../_lib/stored";
import { THEME_KEY, THEMES } from "../../../_lib/theme";
import { PersonAvatar } from "../../../_ui/avatar";
import { Button } from "../../../_ui/button";
import { ConfirmButton } from "../../../_ui/confirm-button";
import { List, ListRow } from "../../../_ui/list";
import { Section } from "../../../_ui/section";
import { Segmented } from "../../../_ui/segmented";
import { ProviderError } from "../../../sign-in/providers";
import { signOut } from "../_shell/sign-out";
import { useWorkspace } from "../_shell/workspace";
import { NameForm } from "./name-form";
import { SignInMethods } from "./sign-in-methods";

const THEME_LOOKS = {
  system: { name: "System", Icon: Monitor },
  light: { name: "Light", Icon: Sun },
  dark: { name: "Dark", Icon: Moon },
};

export default function ProfilePage(): ReactNode {
  const { user } = useWorkspace().me;
  const theme = useStored(THEME_KEY) || "system";
  return (
    <>
      <Section title="Profile">
        <ProviderError />
        <List label="Profile">
          <ListRow
            icon={<PersonAvatar name={user.name} />}
            title={user.name}
            facts={[user.email, `@${user.handle}`]}
            actions={
              <Button size="small" onClick={signOut}>
                Sign out
              </Button>
            }
          />
        </List>
        <NameForm label="Your name" name={user.name} rename={(name) => client.accounts.rename.mutate({ name })} />
      </Section>
      <Section title="Theme" lead="For this browser.">
        <Segmented
          label="Theme"
          choices={THEMES.map((id) => ({ id, ...THEME_LOOKS[id] }))}
          value={theme}
          onChange={setTheme}
        />
      </Section>
      <Section title="Sign out everywhere" lead="For a lost phone, or a browser that you left signed in.">
        <ConfirmButton
          action="Sign out"
          object="everywhere"
          consequence="Every browser is signed out at once, this one too. API tokens and paired devices keep working."
          onConfirm={() => client.accounts.signOutEverywhere.mutate().then(() => location.replace("/sign-in"))}
        />
      </Section>
      <SignInMethods />
    </>
  );
}
