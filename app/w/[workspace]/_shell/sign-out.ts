import { toastError } from "../../../_ui/toast";

export function signOut(): void {
  import("next-auth/react")
    .then((auth) => auth.signOut({ redirect: false }))
    .then(() => location.replace("/sign-in"), toastError);
}
