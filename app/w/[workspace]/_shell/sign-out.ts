import { signOutTo } from "../../../sign-in/sign-out";

export function signOut(): void {
  signOutTo("/sign-in");
}
