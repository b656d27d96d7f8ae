import clsx from "clsx";
import { Command } from "cmdk";
import { Hash, LogOut, SquarePen, SunMoon, type LucideIcon } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { setTheme } from "../../../_lib/stored";
import { THEMES } from "../../../_lib/theme";
import { Modal, ModalTitle, PANEL } from "../../../_ui/dialog";
import { useThreads } from "./queries";
import { SECTIONS } from "./sections";
import { signOut } from "./sign-out";
import { useWorkspace } from "./workspace";

interface Entry {
  label: string;
  Icon: LucideIcon;
  run: () => void;
}

function matches(_value: string, search: string, [label = ""]: string[] = []): number {
  const words = search.toLowerCase().split(/\s+/);
  return words.every((word) => label.toLowerCase().includes(word)) ? 1 : 0;
}

export default function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const { base } = useWorkspace();
  const threads = useThreads().data ?? [];
  const router = useRouter();
  const go = (path: string) => (): void => router.push(`${base}/${path}`);

  const groups: Record<string, Entry[]> = {
    "Go to": [
      { label: "New thread", Icon: SquarePen, run: go("threads/new") },
      ...SECTIONS.map(({ path, label, Icon }) => ({ label, Icon, run: go(path) })),
    ],
    Threads: threads.map(({ id, title }) => ({ label: title, Icon: Hash, run: go(`threads/${id}`) })),
    Account: [
      ...THEMES.map((theme) => ({ label: `Use the ${theme} theme`, Icon: SunMoon, run: () => setTheme(theme) })),
      { label: "Sign out", Icon: LogOut, run: signOut },
    ],
  };

  return (
    <Modal className={clsx(PANEL, "max-w-xl")} onClose={onClose}>
      <ModalTitle className="sr-only">Command palette</ModalTitle>
      <Command label="Page, thread or command" filter={matches} vimBindings={false} loop>
        <Command.Input
          placeholder="Go to a page or thread, or run a command…"
          className="h-12 w-full border-b px-4 text-base outline-none"
        />
        <Command.List className="max-h-88 scroll-py-1.5 overflow-y-auto p-1.5">
          <Command.Empty className="py-8 text-center text-muted">Nothing has that name.</Command.Empty>
          {Object.entries(groups)
            .filter(([, entries]) => entries.length > 0)
            .map(([heading, entries]) => (
              <Command.Group
                key={heading}
                heading={<span className="block px-2.5 pt-2 pb-1 text-xs font-medium text-muted">{heading}</span>}
              >
                {entries.map(({ label, Icon, run }, index) => (
                  <Command.Item
                    key={index}
                    value={`${heading} ${index}`}
                    keywords={[label]}
                    className="flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 data-[selected=true]:bg-active"
                    onSelect={() => {
                      onClose();
                      run();
                    }}
                  >
                    <Icon className="text-muted" />
                    <span className="truncate">{label}</span>
                  </Command.Item>
                ))}
              </Command.Group>
            ))}
        </Command.List>
      </Command>
    </Modal>
  );
}
