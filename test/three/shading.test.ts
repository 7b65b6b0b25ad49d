import { describe, expect, test } from "vitest";
import { BLACK, BLUE, GREEN, MAGENTA, near, page, RED, useHost, WHITE } from "./support.js";

useHost();

/** A lit surface reflects a little white. */
const SHEEN = 40;

describe("materials", () => {
  test("every persistent field is a uniform, and follows its value", async () => {
    const seen = await page.evaluate(async () => {
      const { world, host, pixel, heard } = await kit.mount({ entities: [kit.figure()] });
      const flat = (world.find("figure").get(kit.Model).material = new kit.Flat());
      const set = (fields) => (Object.assign(flat, fields), pixel());
      const colors = { tint: pixel(), changed: ((flat.tint.b = 1), pixel()) };
      colors.unset = set({ show: kit.Show.Picture });
      set({ picture: "id-flag" });
      colors.picture = [pixel(0, -0.5), pixel(0, 0.5)];
      set({ picture: "id-grey", normalMap: "id-grey" });
      colors.grey = set({ show: kit.Show.Grey });
      colors.numbers = set({ show: kit.Show.Numbers });
      colors.others = set({ index: 0, on: true, offset: new kit.Vec3(0, 0, 1) });
      colors.longer = set({ weights: [0, 0, 1], index: 2 });
      colors.own = set({ show: kit.Show.Others, own: new kit.THREE.Color("#804000") });
      host.step();
      host.step();
      return { colors: { ...colors, later: pixel() }, heard };
    });
    expect(seen.heard).toEqual([]);
    const colors = {
      tint: [255, 128, 0],
      changed: [255, 128, 255],
      unset: WHITE,
      picture: [BLUE, RED],
      // As a colour, 128 comes back as it went in. As data it is half of full light.
      grey: [128, 188, 0],
      numbers: RED,
      others: [0, 255, 255],
      longer: WHITE,
      own: [128, 64, 0],
      later: [128, 64, 255],
    };
    expect(seen.colors).toEqual(near(colors, 1.5));
  });

  test("a surface shader is lit, and materials of one class keep their own values", async () => {
    const seen = await page.evaluate(async () => {
      const at = (x) => ({ position: new kit.Vec3(x, 0, 0) });
      const entities = [kit.figure("left", at(-1)), kit.figure("right", at(1)), kit.ambient()];
      const { world, pixel } = await kit.mount({ entities });
      const [left, right] = world.all(kit.Model);
      left.material = new kit.Lit();
      right.material = kit.make(kit.Lit, { diffuse: new kit.Color(0, 0, 1) });
      const lit = [pixel(-1), pixel(1)];
      world.find("light").active = false;
      right.material.emissive = 1;
      return [...lit, pixel(-1), pixel(1)];
    });
    expect(seen).toEqual(near([GREEN, BLUE, BLACK, RED], SHEEN));
  });

  test("a class without a shader sets the standard material, and maps as glTF does", async () => {
    const seen = await page.evaluate(async () => {
      const { world, pixel } = await kit.mount({ entities: [kit.figure(), kit.ambient()] });
      const [model] = world.all(kit.Model);
      model.material = new kit.Plain();
      const plain = pixel();
      Object.assign(model.material, { color: new kit.Color(), map: "id-flag" });
      const mapped = pixel(0, 0.5);
      Object.assign(model, { material: null, asset: "id-painted" });
      return [plain, mapped, pixel(0, 0.5)];
    });
    expect(seen).toEqual(near([BLUE, RED, RED], SHEEN));
  });

  test("one material that cannot compile leaves the others of its class, and can be mended", async () => {
    const seen = await page.evaluate(async () => {
      const at = (x) => ({ position: new kit.Vec3(x, 0, 0) });
      const entities = [kit.figure("left", at(-1)), kit.figure("right", at(1))];
      const { world, pixel, heard } = await kit.mount({ entities });
      const [left, right] = world.all(kit.Model);
      left.material = kit.make(kit.Flat, { tint: new kit.Color(1, 0, 0), weights: [] });
      right.material = kit.make(kit.Flat, { tint: new kit.Color(0, 1, 0) });
      const colors = [pixel(1), pixel(-1), pixel(1)];
      left.material.weights.push(0, 1);
      return { colors: [...colors, pixel(-1)], heard };
    });
    const heard = [expect.stringMatching(/^Flat: .*'weights' : undeclared/)];
    expect(seen).toEqual({ colors: [GREEN, MAGENTA, GREEN, RED], heard });
  });

  test("a shader that does not compile is named once with its line, and is magenta", async () => {
    const { colors, heard } = await page.evaluate(async () => {
      const { world, pixel, heard: problems } = await kit.mount({ entities: [kit.figure()] });
      const [model] = world.all(kit.Model);
      const classes = [kit.Broken, kit.Broken, kit.BrokenSurface, kit.BrokenSurface];
      const shown = classes.map((Class) => ((model.material = new Class()), pixel(), pixel()));
      return { colors: shown, heard: problems };
    });
    expect(colors).toEqual([MAGENTA, MAGENTA, MAGENTA, MAGENTA]);
    expect(heard).toEqual([
      expect.stringMatching(
        /^Broken: Its shader does not compile: .*`gl_FragColor = vec4\(misspelt/,
      ),
      expect.stringMatching(/^BrokenSurface: .* fragment shader at `s.colour = vec3\(level\);`/),
    ]);
  });
});

describe("the pipeline", () => {
  test("post-processes run in the document's order, on the scene, with live values", async () => {
    const seen = await page.evaluate(async () => {
      const sprite = kit.make(kit.Sprite, { color: new kit.Color(1, 0, 0) });
      const stages = [new kit.Rotate(), kit.make(kit.Add, { amount: new kit.Vec3(1, 0, 0) })];
      const scene = { entities: [kit.entity("spot", sprite)], stages };
      const { world, pixel } = await kit.mount(scene, { antialias: true });
      const colors = [pixel(), pixel(1.5)];
      world.pipeline.stages.reverse();
      world.pipeline.stages[0].amount.z = 0.5;
      colors.push(pixel());
      world.pipeline.stages.length = 0;
      return [...colors, pixel()];
    });
    // Half of full light is 188 in sRGB.
    expect(seen).toEqual(near([[255, 255, 0], RED, [188, 255, 0], RED], 1.5));
  });

  test("a render method decides what is drawn, and colours are as without a pipeline", async () => {
    const { colors, calls } = await page.evaluate(async () => {
      const sprite = kit.make(kit.Sprite, { color: new kit.Color(1, 0.5, 0) });
      const scene = { entities: [kit.entity("spot", sprite)], stages: [new kit.Custom()] };
      const { world, host, pixel } = await kit.mount(scene);
      world.scene.background = new kit.Color(0, 0.25, 0.5);
      const { stages } = world.pipeline;
      const [custom] = stages;
      const shown = [pixel(), ((custom.draws = false), pixel())];
      stages.push(new kit.Forward());
      shown.push(pixel());
      stages.length = 0;
      shown.push(pixel(), pixel(1.5));
      stages.push(custom);
      host.draw();
      host.dispose();
      return { colors: shown, calls: custom.calls };
    });
    const [orange, sky] = [[255, 128, 0], [0, 64, 128]]; // prettier-ignore
    expect(colors).toEqual(near([orange, sky, orange, orange, sky], 1.5));
    expect(calls).toEqual(["init", "cleanup", "init", "cleanup"]);
  });

  test("a stage that does not compile is named and left out", async () => {
    const seen = await page.evaluate(async () => {
      const stages = [new kit.BrokenPass(), new kit.Rotate()];
      const { world, pixel, heard } = await kit.mount({ stages });
      world.scene.background = new kit.Color(1, 0, 0);
      return { color: pixel(), heard };
    });
    expect(seen).toEqual({
      color: GREEN,
      heard: [expect.stringMatching(/^BrokenPass: Its shader/)],
    });
  });
});
