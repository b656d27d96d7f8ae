import { expect, type Locator, type Page } from "@playwright/test";

export class ThreadPage {
  readonly composer: Locator;
  readonly log: Locator;
  readonly approval: Locator;
  readonly question: Locator;

  constructor(readonly page: Page) {
    this.composer = page.getByRole("textbox", { name: "Message" });
    this.log = page.getByRole("log", { name: "Messages" });
    this.approval = page.getByRole("group", { name: "Approval needed" });
    this.question = page.getByRole("group", { name: "Answer needed" });
  }

  /** Works wherever there is a composer: first run, a new thread or an open one. */
  async send(text: string): Promise<void> {
    await this.composer.fill(text);
    await this.page.getByRole("button", { name: "Send" }).click();
    await expect(this.log).toBeVisible();
    await expect(this.composer).toBeEmpty();
  }

  /** The turns on screen of the person or agent whose name contains `speaker`. */
  turns(speaker: string): Locator {
    return this.log.getByRole("article", { name: speaker });
  }

  async decide(decision: "Allow" | "Deny", note = ""): Promise<void> {
    await this.approval.getByLabel("Note for the agent").fill(note);
    await this.approval.getByRole("button", { name: decision }).click();
  }

  async answer(...options: string[]): Promise<void> {
    for (const option of options) await this.question.getByLabel(option).check();
    await this.question.getByRole("button", { name: "Answer" }).click();
  }

  async stop(): Promise<void> {
    await this.log.getByRole("button", { name: "Stop", exact: true }).click();
    await expect(this.log.getByRole("article").last().getByRole("status")).toHaveText("Stopped");
  }

  /** Waits until no run on screen is unfinished. Call it after seeing some of the reply. */
  async settled(): Promise<void> {
    await expect(this.log.getByRole("button", { name: "Stop", exact: true })).toHaveCount(0);
  }
}
