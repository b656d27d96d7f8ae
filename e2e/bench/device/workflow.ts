import { readdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { type Account, until } from "../../fixtures/api";
import { WorkflowScript } from "../../fixtures/workflow-script";
import { requireEqual, seconds, type Trial } from "./sizes";

const Report = z.object({ runId: z.string(), status: z.string(), output: z.string() });

/** Steps that do nothing, one after another. The first attempt fails after the last, and the second replays them all. */
export function workflow(owner?: Account): Trial {
  return async (device, size): ReturnType<Trial> => {
    await (owner ? device.pair(owner, `laptop-${size}`) : device.cli("up"));
    const script = new WorkflowScript(device, "steps").write(`
      let done = 0;
      for (let step = 0; step < ${size}; step++) await w.step("Step " + step, () => ++done);
      if (done > 0) throw new Error("Resume me.");
      return "Replayed";`);
    let runId = "";
    const run = await seconds(async () => {
      ({ runId } = Report.parse(await script.run()));
    });
    const lag = await seconds(() =>
      until(() => readdirSync(join(device.connectorHome, "runs/open")).length === 0, { isTimed: true }),
    );
    if (owner) {
      const { items } = await owner.api.runs.tree.query({ runId });
      requireEqual("Steps on the server", items.filter(({ status }) => status === "completed").length, size);
      return { "A workflow of # steps, paired, until the server has all": run + lag };
    }
    const resumed = await seconds(async () => {
      requireEqual("The resumed workflow's result", Report.parse(await script.run()).output, "Replayed");
    });
    return { "A workflow of # steps": run, "Resuming it after # steps": resumed };
  };
}
