import { router } from "../../trpc/procedures";

export const inboxRouter = router({});
export const pushRouter = router({});
export const webhooksRouter = router({});
