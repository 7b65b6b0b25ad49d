import { expect } from "vitest";
import { page } from "../../support/browser.js";
import { isFirefox } from "../../support/firefox.js";

/** Evaluates source in the page, where `fixtures/main.ts` has named the targets `a` and `b`. */
export const run = (source) => page.evaluate(source);
export const mount = (targets, options = "{}") => run(`mount([${targets}], ${options})`);

export const control = (label) => page.locator(`[aria-label="${label}"]:not([role=group])`);
export const grip = (label) => control(`Actions for ${label}`);
export const row = (label) => page.locator(".row", { has: grip(label) });
export const button = (name) => page.getByRole("button", { name, exact: true });
export const problems = (label) => row(label).getByRole("alert").allInnerTexts();
export const marks = (label) => row(label).locator(".mark").allInnerTexts();
export const labels = () => page.locator(".head > label").allInnerTexts();
export const options = async (label) =>
  (await control(label).locator("option:enabled").allTextContents()).map((text) => text.trim());
export const chosen = (label) =>
  control(label).evaluate((select) => select.selectedOptions[0].text);
export const focused = () =>
  run(`document.activeElement.shadowRoot?.activeElement.getAttribute("aria-label")`);

/** For what the panel learns of only at its next look. */
export const eventually = (read) => expect.poll(read, { timeout: 10_000 });

export async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Replaces a box's text by keyboard, and then presses `keys`. */
export async function type(label, text, keys = ["Enter"]) {
  await control(label).focus();
  await press("ControlOrMeta+a", "Backspace");
  await page.keyboard.type(text);
  await press(...keys);
}

/** Clicks a drop-down open. Its list is outside the page, where only keys reach. */
export async function choose(label, option) {
  await control(label).click();
  await page.keyboard.type(option);
  await press("Enter");
}

export async function menu(label, item) {
  await grip(label).click();
  await page.getByRole("menuitem", { name: item }).click();
}

/** A point in an element, by shares of its width and height. */
export async function pointIn(locator, across = 0.5, down = 0.5) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width * across, y + height * down];
}

/** Drags an element to a point or another element, and keeps the button down. */
export async function hold(locator, to) {
  await page.mouse.move(...(await pointIn(locator)));
  await page.mouse.down();
  const [x, y] = Array.isArray(to) ? to : await pointIn(to);
  await page.mouse.move(x, y, { steps: 4 });
}

export async function holdBy(locator, pixels) {
  const [x, y] = await pointIn(locator);
  await hold(locator, [x + pixels, y]);
}

export const release = () => page.mouse.up();

export async function drag(locator, to) {
  const needsDrop = isFirefox && (await locator.getAttribute("draggable"));
  if (needsDrop) await locator.evaluate(dropWhenDragged, await to.elementHandle());
  await hold(locator, to);
  await release();
}

/** Firefox's driver starts a native drag and never ends one, so the page makes the events that follow. */
function dropWhenDragged(source, target) {
  source.addEventListener(
    "dragstart",
    (start) => {
      start.preventDefault();
      const dataTransfer = new DataTransfer();
      for (const type of start.dataTransfer.types) dataTransfer.setData(type, "");
      const send = (element, type) =>
        element.dispatchEvent(
          new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }),
        );
      if (!send(target, "dragover")) send(target, "drop");
      send(source, "dragend");
    },
    { once: true },
  );
}

/** Undoes everything, and counts the steps. */
export const undoAll = () => run(`{ let steps = 0; while (inspector.undo()) steps++; steps }`);
