// The panel at 280 px, where there is least room to show a value as it is.
import { expect, test } from "vitest";
import { page } from "../../support/browser.js";
import { control, mount, row, run, type } from "./driver.js";
import { useInspector } from "./support.js";

useInspector();

async function mountNarrow(targets, options?) {
  await run(`document.querySelector("main").style.width = "280px"`);
  await mount(targets, options);
}

/** The text of each box that does not have room for it, beside its unit and within its row. */
const cut = () =>
  page.locator(".number > input").evaluateAll((boxes: HTMLInputElement[]) =>
    boxes
      .filter((box) => {
        const style = getComputedStyle(box);
        const copy = Object.assign(document.createElement("span"), { textContent: box.value });
        copy.style.cssText = "position: fixed; white-space: pre";
        box.parentElement!.append(copy);
        const { width } = copy.getBoundingClientRect();
        copy.remove();
        const { left, right } = box.getBoundingClientRect();
        const unit = box.parentElement!.querySelector(".unit");
        const end = Math.min(
          unit?.getBoundingClientRect().left ?? right - 1 - parseFloat(style.paddingRight),
          box.closest(".row")!.querySelector(".grip")!.getBoundingClientRect().left,
        );
        const isUnitCut = unit && unit.scrollWidth > unit.clientWidth;
        return isUnitCut || left + 1 + parseFloat(style.paddingLeft) + width > end;
      })
      .map((box) => box.value),
  );
const shown = () =>
  page
    .locator(".number > input")
    .evaluateAll((boxes: HTMLInputElement[]) => boxes.map((box) => box.value));

test.each(["light", "dark"])("every number is whole in the %s theme", async (theme) => {
  await mountNarrow("new Extremes()", `{ theme: "${theme}" }`);
  for (const fold of ["Fade", "Orbits 0", "Glow"]) await control(`Contents of ${fold}`).click();
  expect(await shown()).toEqual(
    expect.arrayContaining(
      `12500 -1024.5 100000 120000 -0.000012345678 1.224647e-16 -1.797693e+308 -18446744073709551615
      -123456789012.5 -98765.43 1234567890 -1000000.25 -250000.5 1234567 -12345.67 1e+21`.split(
        /\s+/,
      ),
    ),
  );
  expect(await cut()).toEqual([]);
  const date = await control("Born").evaluate((box) => {
    const { offsetWidth } = box;
    box.style.cssText = "position: fixed";
    return offsetWidth - box.offsetWidth;
  });
  expect(date).toBeGreaterThanOrEqual(0);
  expect(await run("document.querySelector('main').scrollWidth")).toBe(280);
});

test("a box makes room as it is typed in or the game changes it, and then keeps it", async () => {
  await mountNarrow("new Extremes()");
  const height = async () => (await row("Small").boundingBox()).height;
  const low = await height();
  await type("Rotation x", "-179.25", []);
  await run("a.small = new Vec3(-1e6, 1 / 3, 2 ** 40); inspector.refresh()");
  await control("Drift y").focus();
  expect([await control("Drift y").inputValue(), await cut()]).toEqual([
    "1.2246467991473532e-16",
    [],
  ]);
  await control("Share").focus();
  expect(await control("Drift y").inputValue()).toBe("1.224647e-16");
  const high = await height();
  await run("a.small = new Vec3(); inspector.refresh()");
  expect([high > low, await height()]).toEqual([true, high]);
  await run("inspector.setTargets([new Extremes()])");
  expect(await height()).toBe(low);
});

test("what no line can hold ends in an ellipsis, and is whole in a tooltip", async () => {
  await mountNarrow("make(Extremes, { seed: 10n ** 60n })");
  const digits = String(10n ** 60n);
  expect([await cut(), await control("Seed").getAttribute("title")]).toEqual([[digits], digits]);
  expect(await control("Seed").evaluate((box) => getComputedStyle(box).textOverflow)).toBe(
    "ellipsis",
  );
  expect(await run("document.querySelector('main').scrollWidth")).toBe(280);

  const label = "A label that is far too long for its column";
  expect(await row(label).locator("label").getAttribute("title")).toBe(label);
  expect(await control("Width").getAttribute("title")).toBe("number");
  await row("Another label that is far too long").locator("label").hover();
  const heading = page
    .getByRole("tooltip")
    .evaluate((tooltip) => [tooltip.dataset.label, getComputedStyle(tooltip, "::before").display]);
  expect(await heading).toEqual(["Another label that is far too long", "block"]);
});

test("colours show their alpha and their intensity, and keep them", async () => {
  await mountNarrow("new Extremes()");
  const swatch = (label) =>
    control(`${label} picker`).evaluate((box) => [box.value, box.style.color]);
  expect(await swatch("Veil")).toEqual(["#112233", "rgba(17, 34, 51, 0.5)"]);
  expect([
    await control("Glow").inputValue(),
    await row("Glow").locator(".unit").innerText(),
  ]).toEqual(["#ff8020", "×4"]);
  // The browser's own dialog is outside the page. One drag in it passes through black.
  for (const label of ["Veil", "Glow"]) {
    await control(`${label} picker`).evaluate((box) => {
      for (box.value of ["#000000", "#0033ff"]) box.dispatchEvent(new Event("input"));
      box.dispatchEvent(new Event("change"));
    });
  }
  expect(await run("[a.veil, a.glow]")).toEqual(["#0033ff80", { r: 0, g: 0.8, b: 4, a: 1 }]);
  expect([await control("Packed picker").count(), await control("Packed").inputValue()]).toEqual([
    0,
    "4279312947",
  ]);
});
