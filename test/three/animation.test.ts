import { beforeAll, describe, expect, test } from "vitest";
import { aboutY } from "./fixtures/files.js";
import { BLACK, near, page, useHost, WHITE } from "./support.js";

useHost();

// `glb` in fixtures/files.ts says what the clips do.
describe("animation", () => {
  beforeAll(() =>
    page.evaluate(async () => {
      const stage = await kit.mount({
        entities: [kit.figure(), kit.figure("twin"), kit.ambient()],
      });
      globalThis.begin = () => {
        const world = stage.game.load();
        return { ...stage, world, media: kit.mediaOf(world), figure: world.find("figure") };
      };
      globalThis.pose = (bone = "hip", name = "figure") => {
        stage.host.draw();
        const root = stage.host.objectOf(stage.game.world.find(name));
        const node = bone ? root.getObjectByName(bone) : root.children[0].children[3];
        return { at: [...node.position], turn: [...node.quaternion], scale: node.scale.x };
      };
    }),
  );

  test("a blend is linear in translation and scale, and a slerp in rotation", async () => {
    const poses = await page.evaluate(() => {
      const { world, media, figure } = begin();
      media.setModelAnimation(figure, "idle");
      world.step(200);
      media.setModelAnimationWithBlend(figure, "walk", true, 400);
      return [0, 100, 300].map((elapsed) => (world.step(elapsed), pose()));
    });
    expect(poses).toEqual(
      near([
        { at: [0, 0.4, 0], turn: aboutY(0), scale: 1 },
        // A quarter of the way from idle at 0.3 s to walk at 0.1 s. A normalised lerp gives 20.3°.
        { at: [0.25 * 0.2, 0.75 * 0.6, 0], turn: aboutY(0.25 * 84), scale: 0.75 + 0.25 * 1.1 },
        { at: [0.8, 0, 0], turn: aboutY(96), scale: 1.4 },
      ]),
    );
  });

  test("each side has its own speed, and the incoming one an offset", async () => {
    const seen = await page.evaluate(() => {
      const { world, media, figure } = begin();
      media.setModelAnimation(figure, "idle");
      media.setModelAnimationSpeed(figure, 3);
      media.setModelAnimationWithBlend(figure, "walk", true, 200, { offset: 1000 });
      media.setModelAnimationSpeed(figure, 0.5);
      world.step(100);
      return pose();
    });
    // Half of idle at 0.3 s, and half of walk at 1.05 s.
    expect(seen).toEqual(near({ at: [1.05, 0.3, 0], turn: aboutY(61), scale: 1.525 }));
  });

  test("a third animation discards the oldest, and a bone on one side takes that side", async () => {
    const seen = await page.evaluate(() => {
      const { world, media, figure } = begin();
      media.setModelAnimation(figure, "idle");
      media.setModelAnimationWithBlend(figure, "walk", true, 1000);
      world.step(100);
      const before = pose("").at;
      media.setModelAnimationWithBlend(figure, "wave", true, 1000);
      world.step(100);
      const twin = pose("hip", "twin").at;
      return { before, unnamed: pose("").at, hip: pose().at, hand: pose("hand").at, twin };
    });
    const still = [0, 0, 0];
    expect(seen).toEqual(
      near({ before: [0.8, 0, 0], unnamed: still, hip: [0.4, 0, 0], hand: [0, 0, 1], twin: still }),
    );
  });

  test("one that is not looped finishes and holds, and a looped one wraps", async () => {
    const seen = await page.evaluate(() => {
      const { world, media, figure } = begin();
      const after = (elapsed) => {
        world.step(elapsed);
        return [media.getModelAnimationFinished(figure), Math.round(pose("hand").at[2])];
      };
      media.setModelAnimation(figure, "wave", false);
      const once = [after(700), after(100), after(300)];
      media.setModelAnimation(figure, "wave");
      const looped = after(1100);
      media.setModelAnimationWithBlend(figure, "idle", false, 2000);
      return { once, looped, blending: [after(1500)[0], after(500)[0]] };
    });
    // prettier-ignore
    expect(seen).toEqual({ once: [[false, 7], [true, 8], [true, 8]], looped: [false, 3], blending: [false, true] });
  });

  test("bad speeds and times are refused, and a custom animation hides the name", async () => {
    const seen = await page.evaluate(() => {
      const { world, media, figure } = begin();
      const model = figure.get(kit.Model);
      media.setModelAnimation(model, "idle");
      const speeds = [0.001, 0.0009, -1, NaN].map((at) => media.setModelAnimationSpeed(model, at));
      const refused = [
        media.setModelAnimation(world.find("camera"), "idle"),
        media.setModelAnimationWithBlend(model, "walk", true, -1),
        media.setModelAnimation(model, "walk", true, { speed: 0 }),
      ];
      const keys = [{ time: 50, transform: new kit.Transform() }];
      world.animate(figure, kit.make(kit.CustomAnimation, { keys }));
      const names = [media.getModelAnimationName(model), media.getModelAnimationName(figure)];
      world.step(60);
      names.push(media.getModelAnimationName(model));
      return { speeds, refused, names, speed: model.animation.speed };
    });
    expect(seen).toEqual({
      speeds: [true, false, false, false],
      refused: [false, false, false],
      names: ["", "", "idle"],
      speed: 0.001,
    });
  });

  test("a save in the middle of a blend goes on to the same pose", async () => {
    const [played, restored] = await page.evaluate(() => {
      const { game, world, media, figure } = begin();
      media.setModelAnimation(figure, "idle", true, { speed: 2 });
      media.setModelAnimationWithBlend(figure, "walk", true, 400, { offset: 30 });
      world.step(100);
      const save = game.save();
      world.step(100);
      const first = pose();
      game.restore(save).step(100);
      return [first, pose()];
    });
    expect(restored).toEqual(played);
    expect(played.at).toEqual(near([0.23, 0.4, 0]));
  });

  test("the skin follows its bone, also under a material's default vertex shader", async () => {
    const seen = await page.evaluate(() => {
      const { world, media, figure, pixel } = begin();
      world.destroy(world.find("twin"));
      media.setModelAnimation(figure, "idle", false, { offset: 1000 });
      const own = [pixel(0, 0), pixel(0, 1.5)];
      figure.get(kit.Model).material = kit.make(kit.Flat, { tint: new kit.Color() });
      return [...own, pixel(0, 0), pixel(0, 1.5)];
    });
    expect(seen).toEqual(near([BLACK, WHITE, BLACK, WHITE], 8));
  });

  test("an unknown name is reported once, with the names there are", async () => {
    const heard = await page.evaluate(() => {
      const { world, media, figure, heard: problems } = begin();
      for (const entity of [figure, world.find("twin")]) media.setModelAnimation(entity, "run");
      pose();
      pose();
      return problems;
    });
    expect(heard).toEqual([
      'Asset "figure": It has no animation "run". Try "idle" or "walk" or "wave"',
    ]);
  });
});
