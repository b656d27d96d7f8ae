"use client";

import { useQuery } from "@tanstack/react-query";
import { useParams } from "next/navigation";
import { useEffect, useMemo, useState, type ReactNode } from "react";
import { preload } from "react-dom";
import { api } from "../../_lib/api";
import { errorCode, explain } from "../../_lib/errors";
import { connection } from "../../_lib/live/live";
import { onDemand } from "../../_ui/on-demand";
import { NotAMember } from "./_shell/not-a-member";
import { OfflineBanner } from "./_shell/offline-banner";
import { Sidebar } from "./_shell/sidebar";
import { PlaceContext, type Place } from "./_shell/workspace";
import { WorkspaceBanners } from "./_shell/workspace-banners";

const Drawer = onDemand(() => import("./_shell/drawer"));
const Palette = onDemand(() => import("./_shell/palette"));

export default function WorkspaceLayout({ children }: { children: ReactNode }): ReactNode {
  const { workspace } = useParams<{ workspace: string }>();
  const { data: me, error } = useQuery(api.accounts.me.queryOptions());
  // Every page waits for this answer, so the HTML asks for it while the scripts still load.
  if (typeof window === "undefined") preload("/api/trpc/accounts.me", { as: "fetch", crossOrigin: "anonymous" });
  const [overlay, setOverlay] = useState<"drawer" | "palette">();

  useEffect(() => connection.open(workspace), [workspace]);
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (!event.metaKey && !event.ctrlKey) return;
      Palette.preload();
      if (event.key !== "k") return;
      event.preventDefault();
      setOverlay((open) => (open === "palette" ? undefined : "palette"));
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  const place = useMemo((): Place | undefined => {
    const found = me?.workspaces.find(({ slug }) => slug === workspace);
    if (!me || !found) return undefined;
    const { name, role, managedRoles, pausedAt, awaitsReview } = found;
    return {
      me,
      name,
      role,
      managedRoles,
      workspace,
      awaitsReview,
      canWrite: role !== "viewer",
      isAdmin: role === "owner" || role === "admin",
      paused: pausedAt !== null,
      base: `/w/${workspace}`,
      openDrawer: () => setOverlay("drawer"),
    };
  }, [me, workspace]);

  if (!me && error && errorCode(error) !== "UNAUTHORIZED") throw new Error(explain(error));
  if (!me) return <title>Muster</title>;
  if (!place) return <NotAMember />;

  const close = (): void => setOverlay(undefined);
  const sidebar = <Sidebar onNavigate={close} onOpenPalette={() => setOverlay("palette")} />;
  return (
    <PlaceContext value={place}>
      <a href="#page" className="fixed -top-20 left-2 z-50 rounded-md border bg-raised px-3 py-1.5 focus:top-2">
        Skip to the page
      </a>
      <div className="flex h-dvh">
        <div className="w-60 shrink-0 max-md:hidden">{sidebar}</div>
        <main
          id="page"
          className="relative flex min-w-0 flex-1 flex-col overflow-hidden bg-surface md:my-2 md:mr-2 md:rounded-xl md:border md:shadow-control"
        >
          <OfflineBanner />
          <WorkspaceBanners />
          {children}
        </main>
      </div>
      {overlay === "drawer" && <Drawer onClose={close}>{sidebar}</Drawer>}
      {overlay === "palette" && <Palette onClose={close} />}
    </PlaceContext>
  );
}
