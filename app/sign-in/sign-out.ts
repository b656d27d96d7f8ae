import { toastError } from "../_ui/toast";

export function signOutTo(path: string): void {
  import("next-auth/react")
    .then((auth) => auth.signOut({ redirect: false }))
    .then(() => location.replace(path), toastError);
}
