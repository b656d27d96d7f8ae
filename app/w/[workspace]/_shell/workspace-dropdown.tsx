import { Check, LogOut, Plus, UserPlus } from "lucide-react";
import Link from "next/link";
import { DropdownMenu as Menu } from "radix-ui";
import type { ReactNode } from "react";
import { signOut } from "./sign-out";
import { useWorkspace } from "./workspace";

const ITEM = "flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 outline-none data-highlighted:bg-active";

export default function WorkspaceDropdown({ trigger }: { trigger: ReactNode }): ReactNode {
  const { me, workspace, base, isAdmin } = useWorkspace();
  return (
    <Menu.Root defaultOpen modal={false}>
      <Menu.Trigger asChild>{trigger}</Menu.Trigger>
      <Menu.Portal>
        <Menu.Content
          align="start"
          sideOffset={4}
          className="z-50 w-60 animate-appear rounded-lg border bg-raised p-1 shadow-float outline-none"
        >
          <Menu.Label className="truncate px-2 py-1.5 text-xs text-muted">{me.user.email}</Menu.Label>
          {me.workspaces.map(({ slug, name }) => (
            <Menu.Item key={slug} asChild className={ITEM}>
              <Link href={`/w/${slug}`} aria-current={slug === workspace}>
                <span className="flex-1 truncate">{name}</span>
                {slug === workspace && <Check className="text-muted" />}
              </Link>
            </Menu.Item>
          ))}
          <Menu.Separator className="-mx-1 my-1 border-t" />
          {isAdmin && (
            <Menu.Item asChild className={ITEM}>
              <Link href={`${base}/settings/members`}>
                <UserPlus className="text-muted" /> Invite someone
              </Link>
            </Menu.Item>
          )}
          {me.workspaces.some(({ managedRoles }) => managedRoles.length > 0) && (
            <Menu.Item asChild className={ITEM}>
              <Link href="/new-workspace">
                <Plus className="text-muted" /> Create a workspace
              </Link>
            </Menu.Item>
          )}
          <Menu.Item className={ITEM} onSelect={signOut}>
            <LogOut className="text-muted" /> Sign out
          </Menu.Item>
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}
