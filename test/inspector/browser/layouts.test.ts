import { expect, test } from "vitest";
import { page } from "../../support/browser.js";
import { pressOnLayout } from "../../support/keyboard.js";
import { grip, mount, run, type } from "./driver.js";
import { useInspector } from "./support.js";

useInspector();

test("undo, redo, copy and paste work on a Cyrillic layout", async () => {
  await mount("new Numbers()");
  const speedAfter = async (key, code, isShift = false) => {
    await pressOnLayout(page, key, code, { isCtrl: true, isShift });
    return run("a.speed");
  };
  await type("Speed", "7");
  expect([await speedAfter("я", "KeyZ"), await speedAfter("Я", "KeyZ", true)]).toEqual([2, 7]);
  await grip("Reach").focus();
  await speedAfter("с", "KeyC");
  await grip("Speed").focus();
  expect(await speedAfter("м", "KeyV")).toBe(10);
});
