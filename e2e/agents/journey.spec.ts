import { existsSync, mkdtempSync, readFileSync, realpathSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { isRunning } from "../fixtures/device";
import { prepareRealCli, REAL_CLIS } from "../fixtures/real-clis";
import { call, startScriptedModel } from "../fixtures/scripted-model";
import { TestServer } from "../fixtures/server";
import { setUp } from "../pages/account";
import { test as base } from "../pages/test";
import { ThreadPage } from "../pages/thread";
import { addFoundAgent, confirm, goTo, pairingCommand, runRows } from "../pages/workspace";

const test = base.extend({
  async server({}, provide) {
    const server = await TestServer.start({
      MUSTER_DATA_DIR: mkdtempSync(join(tmpdir(), "empty-")),
      MUSTER_SETUP_TOKEN: "",
    });
    await provide(server);
    await server.stop();
  },
  async model({}, provide) {
    const model = await startScriptedModel();
    await provide(model);
    await model.stop();
  },
});

for (const [type, title] of [
  ["claude", "Claude Code"],
  ["gemini", "Gemini CLI"],
]) {
  test(`from an empty data folder to unpairing, with the real ${title}`, async ({ page, server, device, model }) => {
    const { tools } = REAL_CLIS[type];
    const { bin, variables } = await prepareRealCli(type, device.userHome, model.url);
    const thread = new ThreadPage(page);
    const replies = thread.turns(`${type}-owner`);
    let folder;

    await test.step("set up, then pair with the line that the page shows", async () => {
      await setUp(page, server.setupUrl);
      Object.assign(device.env, { PATH: `${device.env.PATH}:${bin}`, npm_config_prefix: device.root });
      const { stdout, stderr } = await device.shell(await pairingCommand(page), { input: "y\n" });
      expect(stdout, stderr).toContain(`Found ${title} ${REAL_CLIS[type].version}`);
      device.program = realpathSync(join(device.bin, "agent-connector"));
      expect(device.program).toContain(device.root);
      await device.cli("env", type, ...Object.entries(variables).flatMap((variable) => ["--set", variable.join("=")]));
      await addFoundAgent(page, title);
      folder = (await device.json("status")).agents[0].cwd;
    });

    await test.step("a mention gets a streamed reply, from a prompt with the transcript", async () => {
      model.script({ say: `Looking into it. ${"Still reading. ".repeat(12)}That is all.`, pauseMs: 150 });
      await thread.send("The release is called Larch.");
      await thread.send(`@${type} what is the release called?`);
      await expect(replies).toContainText("Looking into it.");
      await expect(replies).not.toContainText("That is all.");
      await expect(replies).toContainText("That is all.");
      await thread.settled();
      expect(model.prompts()[0]).toContain(
        '<transcript>\n{"from":"Owner (owner)","text":"The release is called Larch."}\n</transcript>',
      );
    });

    await test.step("a second turn remembers the first, and writes a file once allowed", async () => {
      const file = join(folder, "release.txt");
      model.script(tools.history(), tools.write(file, "Larch\n"), { say: "Written down." });
      await thread.send(`@${type} write that down`);
      await expect(thread.approval).toContainText("release.txt");
      expect(existsSync(file)).toBe(false);
      await thread.decide("Allow");
      await expect(replies.last()).toContainText("Written down.");
      await thread.settled();
      expect(readFileSync(file, "utf8")).toBe("Larch\n");
      expect(model.prompts()[1]).toContain("That is all.");
      expect(model.prompts()[1].match(/called Larch/g)).toHaveLength(1);
    });

    if (type === "claude") {
      await test.step("its question becomes a card, and the answer reaches the model", async () => {
        const options = ["Monday", "Friday"].map((label) => ({ label, description: `Ship on ${label}` }));
        const questions = [{ question: "Which day?", header: "Day", multiSelect: false, options }];
        model.script(call("AskUserQuestion", { questions }), { say: "Noted." });
        await thread.send("@claude pick a day");
        await thread.answer("Friday");
        await expect(replies.last()).toContainText("Noted.");
        await thread.settled();
        expect(model.prompts().at(-1)).toMatch(/Which day\?\W+Friday/);
      });

      await test.step("its plan becomes a card, and a reply in one's own words reaches the model", async () => {
        model.script(call("EnterPlanMode"), call("ExitPlanMode", { plan: "Inline" }), { say: "Planning." });
        await thread.send("@claude plan first");
        await expect(replies.last()).toContainText("Planning.");
        await thread.settled();
        // Claude Code names the plan's file when it refuses a plan that is not in there.
        const [planFile] = /\/\S+\/plans\/[\w-]+\.md/.exec(model.prompts().at(-1));
        model.script(tools.write(planFile, "Tag the release"), call("ExitPlanMode"), { say: "Replanning." });
        await thread.send("@claude go on");
        await thread.decide("Allow");
        await expect(thread.question).toContainText("Tag the release");
        await thread.question.getByLabel("Your own answer").fill("Add a changelog");
        await thread.answer();
        await expect(replies.last()).toContainText("Replanning.");
        await thread.settled();
        expect(model.prompts().at(-1)).toMatch(/not approved.*Add a changelog/);
      });
    }

    await test.step("Stop ends the command that it runs", async () => {
      const pidFile = join(folder, "pid");
      model.script(tools.shell("echo $$ > pid; sleep 600"));
      await thread.send(`@${type} build it`);
      await expect(thread.approval).toContainText("sleep 600");
      await thread.decide("Allow");
      await expect.poll(() => existsSync(pidFile) && readFileSync(pidFile, "utf8")).toMatch(/\d+\n/);
      await thread.stop();
      expect(await isRunning(Number(readFileSync(pidFile, "utf8")))).toBe(false);
    });

    await test.step("the runs are in the history, and unpairing reaches the connector", async () => {
      await goTo(page, "Runs");
      await expect(runRows(page).first()).toContainText(/Stopped.*build it/);
      await runRows(page).last().getByRole("link").first().click();
      await expect(page.getByRole("main")).toContainText("That is all.");
      await goTo(page, "Devices");
      await confirm(page, "Unpair", hostname());
      await expect.poll(() => device.cli("device", "status")).toContain("unpaired");
    });
  });
}
