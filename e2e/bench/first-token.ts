import { type Account, finished, newThread } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import { TestViewer } from "../fixtures/viewer";
import { latencyRows, type Row } from "./statistics";

const WARM_UP = 20;
const TURNS = 100;

/** From posting a mention to its first text at a viewer. The agent is warm and instant, so the time is Muster's. */
export async function firstToken(owner: Account): Promise<Row[]> {
  const device = await TestDevice.withScriptedAgent(owner);
  const thread = await newThread(owner);
  const viewer = await TestViewer.open(owner, [thread.id]);
  let firstTextAt = 0;
  viewer.socket.on("events", ({ events }) => {
    if (events.some(({ type }) => type === "text")) firstTextAt ||= performance.now();
  });
  const times = [];
  try {
    for (let turn = 0; turn < WARM_UP + TURNS; turn++) {
      firstTextAt = 0;
      const postedAt = performance.now();
      const runId = await thread.post("@scripted say Here is a short answer.");
      await viewer.ended(runId);
      if ((await finished(owner, runId)).status !== "completed") throw new Error("A turn did not complete.");
      times.push(firstTextAt - postedAt);
    }
  } finally {
    viewer.socket.close();
    await device.stop();
  }
  return latencyRows("Mention to first token, warm", times.slice(WARM_UP));
}
