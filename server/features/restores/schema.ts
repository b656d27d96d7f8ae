export interface RestoredCredential {
  id: string;
  /** A `webhook` starts runs; the `outgoing` one is sent notifications. */
  kind: "member" | "device" | "token" | "webhook" | "outgoing";
  /** For a member, their role. */
  name: string;
  holder: string;
}
