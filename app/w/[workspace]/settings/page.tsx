"use client";

import { Monitor, Moon, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { setTheme, useStored } from "../../../_lib/stored";
import { THEME_KEY, THEMES } from "../../../_lib/theme";
import { PersonAvatar } from "../../../_ui/avatar";
import { Button } from "../../../_ui/button";
import { List, ListRow } from "../../../_ui/list";
import { PageBody, PageHeader } from "../_shell/page-frame";
import { signOut } from "../_shell/sign-out";
import { useWorkspace } from "../_shell/workspace";
import { Tokens } from "./tokens";

const THEME_LOOKS = {
  system: { label: "System", Icon: Monitor },
  light: { label: "Light", Icon: Sun },
  dark: { label: "Dark", Icon: Moon },
};

export default function SettingsPage(): ReactNode {
  const { user } = useWorkspace().me;
  return (
    <>
      <PageHeader title="Settings" />
      <PageBody>
        <Section title="Profile">
          <List label="Profile">
            <ListRow
              icon={<PersonAvatar name={user.name} />}
              title={user.name}
              facts={[user.email, user.handle]}
              actions={
                <Button size="small" onClick={signOut}>
                  Sign out
                </Button>
              }
            />
          </List>
        </Section>
        <Section title="Theme" lead="For this browser.">
          <ThemePicker />
        </Section>
        <Section title="API tokens" lead="A token lets a script do all that you can, in your name.">
          <Tokens />
        </Section>
      </PageBody>
    </>
  );
}

function Section({ title, lead, children }: { title: string; lead?: string; children: ReactNode }): ReactNode {
  return (
    <section className="mb-10">
      <h2 className="text-base font-medium">{title}</h2>
      {lead && <p className="text-muted">{lead}</p>}
      <div className="mt-3">{children}</div>
    </section>
  );
}

function ThemePicker(): ReactNode {
  const current = useStored(THEME_KEY) || "system";
  return (
    <div role="radiogroup" aria-label="Theme" className="inline-flex gap-0.5 rounded-lg bg-active p-0.5">
      {THEMES.map((theme) => {
        const { label, Icon } = THEME_LOOKS[theme];
        return (
          <label
            key={theme}
            className="relative flex h-7.5 items-center gap-1.5 rounded-md px-3 font-medium text-soft has-checked:bg-raised has-checked:text-ink has-checked:shadow-control"
          >
            <input
              type="radio"
              name="theme"
              className="absolute inset-0 size-full cursor-pointer appearance-none rounded-md"
              checked={theme === current}
              onChange={() => setTheme(theme)}
            />
            <Icon className="size-3.5" /> {label}
          </label>
        );
      })}
    </div>
  );
}
