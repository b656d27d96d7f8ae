import { Activity, Bot, CalendarClock, Inbox, Laptop, Settings } from "lucide-react";

export const SECTIONS = [
  { path: "inbox", label: "Inbox", Icon: Inbox },
  { path: "runs", label: "Runs", Icon: Activity },
  { path: "automations", label: "Automations", Icon: CalendarClock },
  { path: "agents", label: "Agents", Icon: Bot },
  { path: "devices", label: "Devices", Icon: Laptop },
  { path: "settings", label: "Settings", Icon: Settings },
];
