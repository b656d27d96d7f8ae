import { Command } from "cmdk";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

export function PaletteGroup({ heading, children }: { heading: string; children: ReactNode }): ReactNode {
  return (
    <Command.Group heading={<span className="block px-2.5 pt-2 pb-1 text-xs font-medium text-muted">{heading}</span>}>
      {children}
    </Command.Group>
  );
}

type PaletteItemProps = { icon: LucideIcon } & ComponentProps<typeof Command.Item>;

export function PaletteItem({ icon: Icon, children, ...props }: PaletteItemProps): ReactNode {
  return (
    <Command.Item
      className="flex cursor-pointer gap-2.5 rounded-md px-2.5 py-2 data-[selected=true]:bg-active"
      {...props}
    >
      <Icon className="mt-0.5 text-muted" />
      <div className="min-w-0 flex-1">{children}</div>
    </Command.Item>
  );
}
