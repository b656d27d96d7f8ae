import { highlight } from "../_ui/text/highlight";
import type { Token } from "./pieces";

export interface ColourRequest {
  code: string;
  language: string;
}
export type ColourReply = Token[][] | undefined;

// Each request brings the port for its reply.
addEventListener("message", ({ data, ports: [port] }: MessageEvent<ColourRequest>) => {
  highlight(data.code, data.language).then(
    (lines) => port?.postMessage(lines satisfies ColourReply),
    // The grammar could not be fetched, and plain code reads well enough.
    () => port?.postMessage(undefined),
  );
});
