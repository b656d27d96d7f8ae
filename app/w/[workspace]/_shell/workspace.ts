import { createContext, use } from "react";
import type { Outputs, Role } from "../../../_lib/api";

type Me = Outputs["accounts"]["me"];

export interface Place {
  me: Me;
  name: string;
  role: Role;
  /** The roles that this person may give or take. */
  managedRoles: Role[];
  /** Anyone but a viewer. */
  canWrite: boolean;
  isAdmin: boolean;
  paused: boolean;
  /** It was restored from a backup, and no owner has confirmed its credentials yet. */
  awaitsReview: boolean;
  /** The slug, under the name that procedures take it by. */
  workspace: string;
  /** The path that every page of the workspace begins with. */
  base: string;
  openDrawer: () => void;
}

export const PlaceContext = createContext<Place | null>(null);

export function useWorkspace(): Place {
  const place = use(PlaceContext);
  if (!place) throw new Error("This component belongs inside a workspace's layout.");
  return place;
}
