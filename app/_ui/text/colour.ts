import type { ColourReply, ColourRequest } from "./colour.worker";

let worker: Worker | undefined;

/** In a worker, since a grammar can take long enough to make typing and scrolling stutter. */
export function colour(request: ColourRequest): Promise<ColourReply> {
  worker ??= new Worker(new URL("./colour.worker.ts", import.meta.url));
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }: MessageEvent<ColourReply>) => {
      port1.close();
      resolve(data);
    };
  });
}
