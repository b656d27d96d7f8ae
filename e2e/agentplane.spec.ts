import { expect } from "@playwright/test";
import { initialise, installStandIn, TASK } from "./fixtures/agentplane";
import { agentTest as test } from "./pages/test";
import { goTo, runRows } from "./pages/workspace";

test("the run page shows AgentPlane's mode, the task and what was blocked", async ({
  page,
  thread,
  device,
  agentFolder,
}) => {
  installStandIn(device.bin);
  initialise(agentFolder);
  await device.cli("agentplane", "set", "mutationMode", "enforce");
  await thread.send(
    `@scripted write gate.txt Mended then run ap task list; touch gate.txt then tool agentplane_work_resume {"taskId":"${TASK}"}`,
  );
  // What enforce lets through is still the preset's to decide.
  await expect(thread.approval).toContainText(`agentplane work resume ${TASK}`);
  await thread.decide("Allow");
  await thread.settled();

  await goTo(page, "Runs");
  await runRows(page).getByRole("link").click();
  const card = page.getByRole("region", { name: "AgentPlane" });
  await expect(card).toContainText(new RegExp(`enforce.*${TASK}`));
  await expect(card.getByRole("listitem")).toHaveText(["Write gate.txt", "ap task list; touch gate.txt"]);
});
