import { expect, type Browser, type Locator, type Page } from "@playwright/test";
import { OWNER } from "../fixtures/api";
import { signIn } from "./account";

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

  /** A browser of their own for someone whom `invite` has let in. */
  static async signedIn(browser: Browser, serverUrl: string, name: string): Promise<ThreadPage> {
    const page = await browser.newPage();
    await signIn(page, serverUrl, { ...OWNER, email: `${name.toLowerCase()}@example.com` });
    return new ThreadPage(page);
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

  /** Uses one of the controls of the latest message that contains `text`. */
  async act(text: string, action: "Reply" | "Copy link" | "Edit" | "Delete"): Promise<void> {
    const turn = this.log.getByRole("article").filter({ hasText: text }).last();
    // Not by hovering: the list may move under the pointer.
    await turn.focus();
    await turn.getByRole("button", { name: action }).click();
  }

  async openDetails(): Promise<Locator> {
    await this.page.getByRole("button", { name: "Thread details" }).click();
    return this.page.getByRole("dialog", { name: "Thread details" });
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
