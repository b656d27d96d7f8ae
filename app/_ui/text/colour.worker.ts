import { highlight } from "./highlight";

export interface Token {
  content: string;
  color?: string;
}
export interface ColourRequest {
  code: string;
  language: string;
}
/** Tokens by line, or nothing where the code stays plain. */
export type ColourReply = Token[][] | undefined;

// Each request brings the port for its reply.
addEventListener("message", ({ data, ports: [port] }: MessageEvent<ColourRequest>) => {
  highlight(data.code, data.language).then(
    (lines) => port?.postMessage(lines satisfies ColourReply),
    // The grammar could not be fetched, and plain code reads well enough.
    () => port?.postMessage(undefined),
  );
});
