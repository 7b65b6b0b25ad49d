import { expect, test } from "vitest";
import { glb, png } from "./fixtures/files.js";
import { BLACK, BLUE, GREEN, near, page, RED, useHost } from "./support.js";

/** Red above blue, but for a clear quarter at the top right. */
function svg(attributes: string, [width, height] = [30, 70], more = ""): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>
    <rect width="${width / 2}" height="${height / 2}" fill="red"/>
    <rect y="${height / 2}" width="${width}" height="${height / 2}" fill="blue"/>${more}</svg>`;
}

const LABEL = `<foreignObject width="1" height="1"><p xmlns="http://www.w3.org/1999/xhtml">é</p></foreignObject>`;
const SVGS = {
  sized: svg(`width="30" height="70"`),
  viewBox: svg(`viewBox="0 0 30 70"`),
  percent: svg(`width="100%" height="100%" viewBox="0 0 30 70"`),
  prologue: `\uFEFF<?xml version="1.0"?>\n<!-- A flag -->${svg(`width="3mm" viewBox="0 0 30 70"`)}`,
  foreignObject: svg(`viewBox="0 0 30 70"`, undefined, LABEL),
  huge: svg(`width="90000" height="60000"`, [90_000, 60_000]),
};
/** The upper half leans up and to the right, and the lower half down and to the left. */
const BUMPS = png([170, 200, 224], [85, 55, 224]);

useHost({
  // A name says nothing of a file's format.
  ...Object.fromEntries(Object.entries(SVGS).map(([name, text]) => [`content/${name}`, text])),
  "content/cut.svg": SVGS.sized.slice(0, 90),
  "content/bumps.png": BUMPS,
  "content/derived.glb": glb(BUMPS, { normals: true }),
  "content/tangents.glb": glb(BUMPS, { normals: true, tangents: true }),
});

test("an SVG is drawn whole, the right way up and clear where it is, however it states its size", async () => {
  const { colors, heard } = await page.evaluate(async (names) => {
    const assets = Object.fromEntries(names.map((name) => [name, ["texture", name]]));
    const sprite = kit.make(kit.Sprite, { size: new kit.Vec2(4, 4) });
    const mounted = await kit.mount(
      { entities: [kit.entity("flag", sprite)], assets },
      { pixelRatio: 4 },
    );
    const { world, pixel } = mounted;
    world.scene.background = new kit.Color(0, 1, 0);
    const corners = (name) => {
      world.all(kit.Sprite)[0].asset = `id-${name}`;
      return [name, [pixel(-1.95, 1.95), pixel(1.95, 1.95), pixel(-0.1, 0.1), pixel(1.95, -1.95)]];
    };
    return { colors: names.map(corners), heard: mounted.heard };
  }, Object.keys(SVGS));
  expect(heard).toEqual([]);
  expect(colors).toEqual(Object.keys(SVGS).map((name) => [name, [RED, GREEN, RED, BLUE]]));
});

test("a damaged SVG is reported by name", async () => {
  const heard = await page.evaluate(
    async () => (await kit.mount({ assets: { cut: ["texture", "cut.svg"] } })).heard,
  );
  expect(heard).toEqual([expect.stringContaining("cut.svg could not be decoded as a texture")]);
});

test("a material's normal map is lit as a glTF's own is, with tangents and without", async () => {
  const [derived, tangents] = await page.evaluate(async () => {
    const assets = {
      bumps: ["texture", "bumps.png"],
      derived: ["model", "derived.glb"],
      tangents: ["model", "tangents.glb"],
    };
    const light = kit.make(kit.Light, { intensity: 60 });
    const lamp = kit.entity("lamp", { position: new kit.Vec3(1, 4, 2) }, light);
    const { world, pixel } = await kit.mount({ entities: [kit.figure(), lamp], assets });
    const [model] = world.all(kit.Model);
    const shared = kit.make(kit.Plain, { color: new kit.Color(), normalMap: "id-bumps" });
    return ["id-derived", "id-tangents"].map((asset) =>
      [null, shared].map((material) => {
        Object.assign(model, { asset, material });
        return [pixel(0, 0.5), pixel(0, -0.5)];
      }),
    );
  });
  for (const [own, replaced] of [derived!, tangents!]) {
    expect(replaced).toEqual(near(own, 1.5));
    expect(own![0]![0]).toBeGreaterThan(150);
    expect(own![1]).toEqual(BLACK);
  }
});
