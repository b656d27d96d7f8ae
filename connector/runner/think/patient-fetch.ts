import type { RunOptions } from "../../protocol";

/** After this `fetch` gives up on an answer that has not begun, and the call would be paid for again. */
const FETCH_PATIENCE_MS = 300_000;

async function patientFetch(...[input, init]: Parameters<typeof fetch>): Promise<Response> {
  const { getGlobalDispatcher } = await import("undici");
  const dispatcher = getGlobalDispatcher().compose(
    (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
  );
  return fetch(input, { ...init, dispatcher } as RequestInit);
}

/** A `fetch` that waits for as long as the run may take. */
export function fetchFor({ timeoutMs = 0 }: RunOptions): typeof fetch {
  return timeoutMs > FETCH_PATIENCE_MS ? patientFetch : fetch;
}
