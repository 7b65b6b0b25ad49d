import { describe, expect, test } from "vitest";
import { near, page, useHost } from "./support.js";

useHost();

/** What each ear hears of a mono sound straight ahead. */
const CENTRE = Math.SQRT1_2;

const ears = ({ left, right }, tenth: number): number[] => [left[tenth], right[tenth]];

describe("sound", () => {
  test.each(["wav", "ogg"])("%s to the player's right is heard there, once", async (format) => {
    const heard = await page.evaluate((asset) => {
      const player = kit.entity("player", { tag: "player", position: new kit.Vec3(30, 0, 0) });
      return kit.listen({ entities: [player] }, ({ media }) => {
        media.playSound(asset, new kit.Vec3(32, 0, 0), false, false);
      });
    }, `id-${format}`);
    expect(heard.heard).toEqual([]);
    expect([ears(heard, 2), ears(heard, 7)].flat()).toEqual(near([0, 1, 0, 0], 0.04));
  });

  test("a place in the world pans and fades as the listener turns and moves", async () => {
    const heard = await page.evaluate(() =>
      kit.listen({}, ({ media, world }) => {
        const camera = world.find("camera");
        media.playSound("id-wav", new kit.Vec3(-2, 0, 10), false, true);
        return {
          0.2: () => (camera.rotation = new kit.Quat(0, 1, 0, 0)),
          0.4: () => (camera.position = new kit.Vec3(-2, 0, -16)),
          0.6: () => (camera.position = new kit.Vec3(60, 0, 0)),
        };
      }),
    );
    const all = [1, 3, 5, 7].flatMap((tenth) => ears(heard, tenth));
    expect(all).toEqual(near([1, 0, 0, 1, CENTRE / 2, CENTRE / 2, 0, 0], 0.01));
  });

  test("a relative one goes with the listener, takes a volume, and stops", async () => {
    const heard = await page.evaluate(() =>
      kit.listen({}, ({ media, world }) => {
        const id = media.playSound("id-wav", new kit.Vec3(-1, 0, -1), true, true);
        const away = { position: new kit.Vec3(99, 0, 0), rotation: new kit.Quat(0, 1, 0, 0) };
        return {
          0.2: () => Object.assign(world.find("camera"), away),
          0.4: () => media.setSoundVolume(id, 0.5),
          0.6: () => media.stopSound(id),
        };
      }),
    );
    // Equal power, at 45° to the left.
    const [left, right] = [Math.cos(Math.PI / 8), Math.sin(Math.PI / 8)];
    const all = [1, 3, 5, 7].flatMap((tenth) => ears(heard, tenth));
    expect(all).toEqual(near([left, right, left, right, left / 2, right / 2, 0, 0], 0.01));
  });

  test("an attached one follows its object until it is detached, or that is destroyed", async () => {
    const heard = await page.evaluate(() => {
      const cart = kit.entity("cart", { position: new kit.Vec3(-2, 0, 10) }, kit.entity("bell"));
      return kit.listen({ entities: [cart] }, ({ media, world }) => {
        const bell = world.find("bell");
        media.attachSoundToObjectAndPlay(bell, "id-ogg", true);
        media.attachSoundToObjectAndPlay(bell, "id-wav", true);
        return {
          0.2: () => (bell.parent.position.x = 2),
          0.4: () => media.detachSoundFromObject(bell),
          0.6: () => media.attachSoundToObjectAndPlay(bell, "id-wav", true),
          0.8: () => world.destroy(bell.parent),
        };
      });
    });
    const all = [1, 3, 5, 7, 9].flatMap((tenth) => ears(heard, tenth));
    expect(all).toEqual(near([1, 0, 0, 1, 0, 0, 0, 1, 0, 0], 0.01));
  });

  test("a Sound component is heard at its entity, or everywhere, while that is active", async () => {
    const heard = await page.evaluate(() => {
      const sound = kit.make(kit.Sound, { asset: "id-wav", looped: true, volume: 0.5 });
      const radio = kit.entity("radio", { position: new kit.Vec3(2, 0, 10) }, sound);
      return kit.listen({ entities: [radio] }, ({ world }) => ({
        0.2: () => (world.find("radio").get(kit.Sound).positional = false),
        0.6: () => (world.find("radio").active = false),
      }));
    });
    const all = [1, 4, 7].flatMap((tenth) => ears(heard, tenth));
    expect(all).toEqual(near([0, 0.5, 0.5, 0.5, 0, 0], 0.01));
  });

  test("a restored game has the loops that were playing, and not those of the world before", async () => {
    const heard = await page.evaluate(() =>
      kit.listen({}, ({ game, media }) => {
        const id = media.playSound("id-wav", new kit.Vec3(1, 0, 0), true, true);
        const save = game.save();
        media.stopSound(id);
        media.playSound("id-wav", new kit.Vec3(-1, 0, 0), true, true);
        return {
          0.2: () => game.restore(save),
          0.6: () => kit.mediaOf(game.world).stopSound(id),
        };
      }),
    );
    const all = [1, 4, 7].flatMap((tenth) => ears(heard, tenth));
    expect(all).toEqual(near([1, 0, 0, 1, 0, 0], 0.01));
  });

  test("the options set its volume and how it fades, and the host's volume scales it", async () => {
    const heard = await page.evaluate(() =>
      kit.listen({}, ({ host, media, world }) => {
        const options = { volume: 0.8, referenceDistance: 4, maxDistance: 12 };
        media.playSound("id-wav", new kit.Vec3(4, 0, 10), false, true, options);
        const camera = world.find("camera");
        return {
          0.2: () => (camera.position.x = -2),
          0.4: () => (host.volume = 0.5),
          0.6: () => (camera.position.x = -8),
        };
      }),
    );
    expect([1, 3, 5, 7].map((tenth) => heard.right[tenth])).toEqual(near([0.8, 0.6, 0.3, 0], 0.01));
  });

  test("when its entity is destroyed a sound plays out there, and all end with their world", async () => {
    const heard = await page.evaluate(() =>
      kit.listen({ entities: [kit.entity("bell")] }, ({ game, media, world }) => {
        const bell = world.find("bell");
        media.attachSoundToObjectAndPlay(bell, "id-wav");
        bell.position = new kit.Vec3(-2, 0, 10);
        return {
          0.2: () => world.destroy(bell),
          0.6: () => media.playSound("id-wav", new kit.Vec3(1, 0, 0), true),
          0.8: () => game.load("level"),
        };
      }),
    );
    const all = [1, 3, 7, 9].flatMap((tenth) => ears(heard, tenth));
    expect(all).toEqual(near([1, 0, 1, 0, 0, 1, 0, 0], 0.01));
  });

  // Each sample of "ramp" is its own time in seconds, so these show which part of it is heard.
  const ONCE = [0.05, 0.15, 0.25, 0.35, 0.45];
  const SILENCE = [0, 0, 0, 0, 0];

  test("a loop repeats without a gap, and any other sound is heard whole, once", async () => {
    const heard = await page.evaluate(async () => {
      const left = new kit.Vec3(-1, 0, 0);
      const play = (looped) =>
        kit.listen({}, ({ media }) => void media.playSound("id-ramp", left, true, looped));
      return [(await play(true)).samples, (await play(false)).samples];
    });
    expect(heard).toEqual(
      near(
        [
          [...ONCE, ...ONCE],
          [...ONCE, ...SILENCE],
        ],
        0.001,
      ),
    );
  });

  test("a Sound component finishes its round when its loop is switched off, and obeys `playing`", async () => {
    const heard = await page.evaluate(async () => {
      const play = (script) => {
        const sound = kit.make(kit.Sound, { asset: "id-ramp", looped: true, positional: false });
        const entities = [kit.entity("radio", sound)];
        return kit.listen({ entities }, ({ world }) => script(world.all(kit.Sound)[0]));
      };
      const ended = await play((sound) => ({ 0.2: () => (sound.looped = false) }));
      const again = await play((sound) => ({
        0.16: () => (sound.playing = false),
        0.4: () => (sound.playing = true),
      }));
      return [ended.samples, again.samples];
    });
    const again = [0.05, 0.15, 0, 0, ...ONCE, 0.05];
    expect(heard).toEqual(near([[...ONCE, ...SILENCE], again], 0.005));
  });

  test("after a restore a started sound goes on from where it was, and a component starts anew", async () => {
    const heard = await page.evaluate(async () => {
      const play = (entities, start) =>
        kit.listen({ entities }, ({ game, media }) => {
          start(media);
          let save;
          return { 0.16: () => (save = game.save()), 0.4: () => game.restore(save) };
        });
      const sound = kit.make(kit.Sound, { asset: "id-ramp", positional: false });
      const started = await play([], (media) =>
        media.playSound("id-ramp", new kit.Vec3(-1, 0, 0), true),
      );
      const component = await play([kit.entity("radio", sound)], () => {});
      return [started, component].map(({ samples }) => samples.slice(5, 9));
    });
    expect(heard).toEqual(near([[0.31, 0.41, 0, 0], ONCE.slice(1)], 0.02));
  });

  test("sounds end in the world's time, and unknown ids and bad values are refused", async () => {
    const seen = await page.evaluate(async () => {
      const bell = kit.entity("bell", kit.make(kit.Sound, { asset: "id-wav" }));
      const { host, world, media, game } = await kit.mount({ entities: [bell] });
      const id = media.playSound("id-wav", kit.Vec3.ZERO, true, false);
      const after = (steps) => {
        while (steps-- > 0) host.step();
        return [media.isSoundPlaying(id), world.find("bell").get(kit.Sound).playing];
      };
      const volumes = [-1, NaN, 2].map((volume) => media.setSoundVolume(id, volume));
      const playing = [...after(31), ...after(1)];
      const ended = [media.stopSound(id), media.setSoundVolume(id, 1), media.isSoundPlaying(99)];
      const stranger = media.attachSoundToObjectAndPlay(new kit.Entity(), "id-wav");
      return { volumes, playing, ended, stranger, saved: game.saveAsJson().includes("Started") };
    });
    expect(seen).toEqual({
      volumes: [false, false, true],
      playing: [true, true, false, false],
      ended: [false, false, false],
      stranger: 0,
      saved: false,
    });
  });
});
