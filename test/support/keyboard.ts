import type { Page } from "playwright-core";

/** Presses the key at `code` on a layout where it types `key`. Playwright knows only the US layout. */
export async function pressOnLayout(
  page: Page,
  key: string,
  code: string,
  { isCtrl = false, isShift = false } = {},
): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const modifiers = (isCtrl ? 2 : 0) | (isShift ? 8 : 0);
  for (const type of ["rawKeyDown", "keyUp"] as const)
    await session.send("Input.dispatchKeyEvent", { type, key, code, modifiers });
  await session.detach();
}
