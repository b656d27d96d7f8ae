let destination: string | undefined;

/** Next calls this, through `instrumentation-client.ts`, as each navigation starts. */
export function onRouterTransitionStart(url: string): void {
  destination = new URL(url, location.href).pathname;
}

/** True from a click on a link until its page arrives, while the old page is still on screen. */
export function isLeaving(): boolean {
  return destination !== undefined && destination !== location.pathname;
}
