import { Hash, Lock, MessageSquare, type LucideIcon } from "lucide-react";
import type { Thread } from "../../../_lib/api";

export const THREAD_KINDS: Record<Thread["kind"], { name: string; Icon: LucideIcon }> = {
  open: { name: "Open", Icon: Hash },
  private: { name: "Private", Icon: Lock },
  direct: { name: "Direct", Icon: MessageSquare },
};
