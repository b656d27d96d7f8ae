import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 800 };
const LOOKS = [
  { colorScheme: "dark", viewport: DESKTOP },
  { colorScheme: "light", viewport: PHONE },
  { colorScheme: "light", viewport: DESKTOP },
] as const;

/** Controls that stick out of the side of the screen, or lie under something else. */
function controlsOutOfReach(): string[] {
  const scope = document.querySelector("[role=dialog]") ?? document.querySelector("main") ?? document.body;
  return [...scope.querySelectorAll("button:enabled, select, input:not([type=hidden]), textarea")]
    .filter((control) => !control.closest("[role=log], [role=grid]") || control.closest("[role=group]"))
    .filter((control) => {
      const { left, right, top, bottom, width } = control.getBoundingClientRect();
      if (width === 0 || top < 0 || bottom > innerHeight) return false;
      const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      return left < 0 || right > innerWidth || !control.contains(hit);
    })
    .map((control) => control.outerHTML);
}

/** Runs axe on the screen in both themes, and checks that it fits a phone. */
export async function audit(page: Page, screen: string): Promise<void> {
  for (const { colorScheme, viewport } of LOOKS) {
    const where = `${screen}, ${colorScheme}, ${viewport.width} px`;
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize(viewport);
    const { violations } = await new AxeBuilder({ page }).analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect
      .soft(
        serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        where,
      )
      .toEqual([]);
    expect.soft(await page.evaluate(controlsOutOfReach), where).toEqual([]);
  }
}
