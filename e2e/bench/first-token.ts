import { type Account, finished, newThread } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import { TestViewer } from "../fixtures/viewer";
import { latencyRows, type Row } from "./statistics";

const WARM_UP = 20;
const TURNS = 100;

export interface TimedAgent {
  /** Resolves at the turn's end, with the milliseconds until its first text. */
  turn(text: string): Promise<number>;
  close(): Promise<void>;
}

/** An agent in a new thread, timed from posting a mention to its first text at a viewer. */
export async function mentioned(owner: Account, agent: string): Promise<TimedAgent> {
  const thread = await newThread(owner);
  const viewer = await TestViewer.open(owner, [thread.id]);
  let firstTextAt: number | undefined;
  viewer.socket.on("events", ({ events }) => {
    if (events.some(({ type }) => type === "text")) firstTextAt ??= performance.now();
  });
  return {
    async turn(text) {
      const postedAt = performance.now();
      const runId = await thread.post(`@${agent} ${text}`);
      await viewer.ended(runId);
      const { status, failure } = await finished(owner, runId);
      if (status !== "completed" || !firstTextAt) throw new Error(`A turn had no reply. ${failure?.message ?? ""}`);
      const took = firstTextAt - postedAt;
      firstTextAt = undefined;
      return took;
    },
    close: () => Promise.resolve(void viewer.socket.close()),
  };
}

/** The agent is warm and instant, so the time is Muster's. */
export async function firstToken(owner: Account): Promise<Row[]> {
  const device = await TestDevice.withScriptedAgent(owner);
  const agent = await mentioned(owner, "scripted");
  const times = [];
  try {
    for (let turn = 0; turn < WARM_UP + TURNS; turn++) times.push(await agent.turn("say Here is a short answer."));
  } finally {
    await agent.close();
    await device.stop();
  }
  return latencyRows("Mention to first token, warm", times.slice(WARM_UP));
}
