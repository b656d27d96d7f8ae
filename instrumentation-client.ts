export { onRouterTransitionStart } from "./app/_lib/destination";
