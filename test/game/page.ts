import type { Page } from "playwright-core";
import { look, PATIENCE, type Driver } from "./route.js";

/**
 * Runs in the page. The host reads the keyboard as ever, but its steps reach the world only while an
 * order stands and that order's keys are down. So a slow machine plays the same game as a fast one,
 * and each of the host's steps can be repeated to save time.
 */
function takeOrders(look, patience: number): void {
  const { game, host } = globalThis.lastBeacon;
  const step = host.step.bind(host);
  let order;
  host.step = ({ held, pressed }) => {
    if (!order || [...held].sort().join() !== order.keys.toSorted().join()) return;
    // An order without an end is for a tap, which the same key's last tap must not answer.
    if (!order.until && pressed.size === 0) return;
    for (let repeat = 0; order && repeat < 30; repeat++) {
      step({ held, pressed: repeat === 0 ? pressed : new Set() });
      const view = look(game);
      if (view.time >= patience) order.reject(new Error(`Stuck: ${JSON.stringify(view)}`));
      else if (order.until?.(view, order.given) ?? true) order.resolve();
      else continue;
      order = undefined;
    }
  };
  globalThis.bot = {
    look: () => look(game),
    order(keys, until, given) {
      this.done = new Promise(
        (resolve, reject) => (order = { keys, until, given, resolve, reject }),
      );
    },
  };
}

export async function booted(page: Page): Promise<void> {
  await page.waitForFunction("globalThis.lastBeacon", null, { polling: 50 });
}

/** Plays a page that has just been loaded, with the browser's own key events. */
export async function drive(page: Page): Promise<Driver> {
  await booted(page);
  await page.evaluate(`(${takeOrders})(${look}, ${PATIENCE})`);
  const hold: Driver["hold"] = async (keys, until, given) => {
    await page.evaluate(`bot.order(${JSON.stringify(keys)}, ${until}, ${JSON.stringify(given)})`);
    for (const key of keys) await page.keyboard.down(key);
    await page.evaluate("bot.done");
    for (const key of keys) await page.keyboard.up(key);
  };
  return {
    hold,
    look: () => page.evaluate("bot.look()"),
    async tap(key) {
      await page.evaluate(`bot.order(["${key}"])`);
      await page.keyboard.press(key);
      await page.evaluate("bot.done");
    },
  };
}
