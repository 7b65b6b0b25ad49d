import type { Page } from "playwright-core";
import { isFirefox, touchInFirefox } from "./firefox.js";

/** Puts a finger down at the first point, moves it through the others, and lifts it. */
export async function touch(page: Page, ...path: number[][]): Promise<void> {
  const [first, ...rest] = path.map(([x, y]) => ({ x: Math.round(x!), y: Math.round(y!) }));
  if (isFirefox) {
    const move = (point) => ({ type: "pointerMove", ...point });
    const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    return touchInFirefox(page, [move(first), down!, ...rest.map(move), up!]);
  }
  const session = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", first);
  for (const point of rest) await send("touchMove", point);
  await send("touchEnd");
  await session.detach();
}
