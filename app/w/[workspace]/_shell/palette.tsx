import clsx from "clsx";
import { Command } from "cmdk";
import { Hash, LogOut, SquarePen, SunMoon, type LucideIcon } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { setTheme } from "../../../_lib/stored";
import { THEMES } from "../../../_lib/theme";
import { Modal, ModalTitle, PANEL } from "../../../_ui/dialog";
import { PaletteGroup, PaletteItem } from "./palette-parts";
import { PaletteSearch } from "./palette-search";
import { useThreads } from "./queries";
import { SECTIONS } from "./sections";
import { signOut } from "./sign-out";
import { useWorkspace } from "./workspace";

interface Entry {
  label: string;
  Icon: LucideIcon;
  run: () => void;
}

/** While typing, names leave room for what the search finds. */
const NAMES_SHOWN = 5;

function named(entries: Entry[], query: string): Entry[] {
  if (!query) return entries;
  const words = query.toLowerCase().split(/\s+/);
  return entries.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word))).slice(0, NAMES_SHOWN);
}

export default function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const { base } = useWorkspace();
  const threads = useThreads().data ?? [];
  const [typed, setTyped] = useState("");
  const query = typed.trim();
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
      <Command label="Search, page, thread or command" shouldFilter={false} vimBindings={false} loop>
        <Command.Input
          placeholder="Search messages, go to a page, or run a command…"
          maxLength={200}
          className="h-12 w-full border-b px-4 text-base outline-none"
          value={typed}
          onValueChange={setTyped}
        />
        <Command.List className="max-h-[min(28rem,60dvh)] scroll-py-1.5 overflow-y-auto p-1.5">
          {Object.entries(groups)
            .map(([heading, entries]) => ({ heading, entries: named(entries, query) }))
            .filter(({ entries }) => entries.length > 0)
            .map(({ heading, entries }) => (
              <PaletteGroup key={heading} heading={heading}>
                {entries.map(({ label, Icon, run }, index) => (
                  <PaletteItem
                    key={`${index} ${label}`}
                    value={`${heading} ${index} ${label}`}
                    icon={Icon}
                    onSelect={() => {
                      onClose();
                      run();
                    }}
                  >
                    <p className="truncate">{label}</p>
                  </PaletteItem>
                ))}
              </PaletteGroup>
            ))}
          {query && (
            <PaletteSearch
              query={query}
              onOpen={(path) => {
                onClose();
                go(path)();
              }}
            />
          )}
        </Command.List>
      </Command>
    </Modal>
  );
}
