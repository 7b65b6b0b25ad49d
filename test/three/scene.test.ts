import { describe, expect, test } from "vitest";
import { BLACK, BLUE, near, page, RED, useHost, WHITE } from "./support.js";

useHost();

describe("the scene", () => {
  test("a sprite is upright, and follows its parent, its size and its switches", async () => {
    const seen = await page.evaluate(async () => {
      const flag = kit.entity("flag", kit.make(kit.Sprite, { asset: "id-flag" }));
      const { world, pixel } = await kit.mount({ entities: [kit.entity("pole", flag)] });
      const colors = [pixel(0, 0.25), pixel(0, -0.25)];
      world.find("pole").position.x = 1;
      world.all(kit.Sprite)[0].size.y = 4;
      colors.push(pixel(0, 0.25), pixel(1, 1));
      world.find("pole").active = false;
      return [...colors, pixel(1, 1)];
    });
    expect(seen).toEqual([RED, BLUE, BLACK, RED, BLACK]);
  });

  test("lights shine along -z, within their cone and range, and cast shadows", async () => {
    const lit = await page.evaluate(async () => {
      const light = kit.make(kit.Light, { type: "directional", intensity: 30 });
      const lamp = kit.entity("lamp", { position: new kit.Vec3(0, 0, 2) }, light);
      const { world, pixel } = await kit.mount({ entities: [kit.figure(), lamp] });
      const isLit = (fields, x = 0) => {
        Object.assign(world.all(kit.Light)[0], fields);
        return pixel(x)[0] > 128;
      };
      const seen = {
        sun: isLit({}),
        inCone: isLit({ type: "spot", angle: 10 }),
        outOfCone: isLit({}, 0.9),
        point: isLit({ type: "point" }, 0.9),
        outOfRange: isLit({ range: 1 }),
      };
      // The sun comes from the right at 45°, past a square that stands beside the picture's middle.
      world.find("lamp").rotation = new kit.Quat(
        0,
        Math.sin(Math.PI / 8),
        0,
        Math.cos(Math.PI / 8),
      );
      const turned = { position: new kit.Vec3(3, 0, 3), rotation: new kit.Quat(0, 1, 0, 0) };
      const screen = world.add(kit.figure("screen", turned));
      seen.shadow = isLit({ type: "directional", castShadow: true });
      screen.get(kit.Model).castShadow = false;
      return { ...seen, noShadow: isLit({}) };
    });
    expect(Object.keys(lit).filter((key) => lit[key])).toEqual([
      "sun",
      "inCone",
      "point",
      "noShadow",
    ]);
  });

  test("the picture is what the active rig sees", async () => {
    const seen = await page.evaluate(async () => {
      const behind = { position: new kit.Vec3(0, 0, -1), rotation: new kit.Quat(0, 1, 0, 0) };
      const spot = kit.entity("spot", { position: new kit.Vec3(1, 0, 1) }, new kit.Sprite());
      const entities = [spot, kit.entity("other", behind, new kit.CameraRig())];
      const { world, host, pixel } = await kit.mount({ entities });
      const first = [pixel(1), pixel(-1.7)];
      world.scene.camera = world.find("other").get(kit.CameraRig);
      host.step();
      return [...first, pixel(1), pixel(-1.7)];
    });
    expect(seen).toEqual([WHITE, BLACK, BLACK, WHITE]);
  });

  test("GUI text is text, in its font and at its place", async () => {
    const seen = await page.evaluate(async () => {
      const fields = { text: "AA", font: "id-blocks", size: 10, align: "right" };
      const text = kit.make(kit.GuiText, { ...fields, position: new kit.Vec2(0.75, 0.25) });
      const { world, host } = await kit.mount({ entities: [kit.entity("label", text)] });
      const layer = host.renderer.domElement.nextElementSibling;
      const [box, frame] = [layer.firstChild, layer].map((each) => each.getBoundingClientRect());
      const place = [box.left - frame.left, box.width, box.top + box.height / 2 - frame.top];
      world.all(kit.GuiText)[0].text = "<b>1 & 2</b>";
      host.draw();
      const shown = layer.textContent;
      world.destroy(world.find("label"));
      host.draw();
      return { place, shown, left: layer.childElementCount };
    });
    expect(seen).toEqual({ place: near([28, 20, 16], 0.6), shown: "<b>1 & 2</b>", left: 0 });
  });

  test("what is no longer shown leaves the GPU, and a disposed host leaves the page", async () => {
    const seen = await page.evaluate(async () => {
      const { world, host, game } = await kit.mount({ entities: [kit.figure()] });
      const count = () => {
        host.draw();
        const { memory, programs } = host.renderer.info;
        return [memory.geometries, memory.textures, programs.length];
      };
      const before = count();
      const material = kit.make(kit.Flat, {
        picture: "id-flag",
        normalMap: "id-grey",
        show: kit.Show.Grey,
      });
      const painted = kit.make(kit.Model, { asset: "id-painted" });
      const extras = [kit.figure("one"), kit.figure("two"), kit.entity("three", painted)];
      for (const extra of extras) world.add(extra);
      for (const extra of extras.slice(0, 2)) extra.get(kit.Model).material = material;
      const during = count();
      game.load();
      const after = count();
      host.dispose();
      host.dispose();
      const left = [document.querySelector("main").childElementCount, document.fonts.size];
      return { before, during, after, left };
    });
    expect(seen.during.map((count, at) => count > seen.before[at])).toEqual([true, true, true]);
    // The program of a model's own material stays, so that showing it again costs no frames.
    expect(seen.after).toEqual([seen.before[0], seen.before[1], seen.before[2] + 1]);
    expect(seen.left).toEqual([0, 0]);
  });
});

describe("a presenter outside a world", () => {
  test("it reads only what changed, keeps what moves, and maps both ways", async () => {
    const seen = await page.evaluate(async () => {
      const { content } = kit.play().game;
      const assets = new kit.Assets({ find: (id) => content.asset(id), base: "content" });
      const materials = new kit.Materials(content.registry, assets);
      let changes = 0;
      const presenter = new kit.Presenter({ assets, materials }, () => changes++);
      const crowd = Array.from({ length: 10_000 }, (_, at) => kit.entity(`${at}`));
      const [figure, shelf] = [kit.figure(), kit.entity("shelf")];
      const hall = kit.entity("hall", ...crowd, figure);
      presenter.show([hall, shelf]);
      await assets.settled();
      const mesh = presenter.objectOf(figure).getObjectByName("body");
      const picked = presenter.entityOf(mesh)?.name;

      crowd[1].position.x = crowd[2].position.x = 5;
      presenter.update([crowd[1]]);
      const read = [1, 2].map((at) => presenter.objectOf(crowd[at]).position.x);

      shelf.addChild(figure);
      presenter.show([shelf], [shelf]);
      const moved = presenter.objectOf(shelf).getObjectByName("body") === mesh;
      const gone = [hall, crowd[9_999]].map((entity) => !presenter.objectOf(entity));

      assets.forget("id-figure");
      await assets.settled();
      const reloaded =
        presenter.objectOf(figure).getObjectByName("body").geometry !== mesh.geometry;
      presenter.dispose();
      return { picked, read, moved, gone, reloaded, changes, left: presenter.root.children.length };
    });
    expect(seen).toEqual({
      picked: "figure",
      read: [5, 0],
      moved: true,
      gone: [true, true],
      reloaded: true,
      changes: 3,
      left: 0,
    });
  });
});
