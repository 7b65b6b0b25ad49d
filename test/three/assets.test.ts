import { describe, expect, test } from "vitest";
import { BLACK, MAGENTA, page, useHost } from "./support.js";

useHost();

describe("assets that fail", () => {
  test("a model is named once with the cause, and shown as a chequered box", async () => {
    const { colors, heard } = await page.evaluate(async () => {
      const names = ["absent", "cut", "smeared", "fallback"];
      const assets = Object.fromEntries(names.map((name) => [name, ["model", `${name}.glb`]]));
      const scene = { entities: [kit.figure()], assets };
      const { world, host, pixel, heard: problems } = await kit.mount(scene, { preload: false });
      const [model] = world.all(kit.Model);
      model.material = new kit.Flat();
      const shown = [];
      for (const name of [...names, "flag", "unlisted", "absent"]) {
        model.asset = `id-${name}`;
        await host.ready();
        shown.push([pixel(0.1, 0.1), pixel(-0.15, 0.1)].toSorted());
      }
      return { colors: shown, heard: problems };
    });
    expect(colors).toEqual(Array.from({ length: 7 }, () => [BLACK, MAGENTA]));
    expect(heard).toEqual([
      'Asset "absent": absent.glb could not be fetched: The server answered 404',
      expect.stringMatching(/^Asset "cut": cut.glb could not be decoded as a model: /),
      'Asset "smeared": smeared.glb could not be decoded as a model: A picture in it is unreadable',
      'Asset "fallback": fallback.glb could not be fetched: The server answered with a web page',
      'Asset "flag": It is used as a model, but its type is "texture"',
      'Asset "id-unlisted": The manifest has no such model',
    ]);
  });

  test("a texture is chequered, a font is the page's, and a sound is over at once", async () => {
    const seen = await page.evaluate(async () => {
      const types = ["texture", "font", "sound"];
      const assets = Object.fromEntries(types.map((type) => [type, [type, "noise.bin"]]));
      const sprite = kit.make(kit.Sprite, { asset: "id-texture" });
      const text = kit.make(kit.GuiText, { text: "Still here", font: "id-font" });
      const scene = { entities: [kit.entity("both", sprite, text)], assets };
      const { host, media, pixel, heard } = await kit.mount(scene);
      const id = media.playSound("id-sound", kit.Vec3.ZERO, true, false);
      host.step();
      return {
        colors: [pixel(0.1, 0.1), pixel(-0.15, 0.1)].toSorted(),
        text: document.querySelector("main").innerText,
        playing: media.isSoundPlaying(id),
        heard: heard.map((line) => line.split(": ", 2).join(": ")).toSorted(),
      };
    });
    expect(seen).toEqual({
      colors: [BLACK, MAGENTA],
      text: "Still here",
      playing: false,
      heard: ["font", "sound", "texture"].map(
        (type) => `Asset "${type}": noise.bin could not be decoded as a ${type}`,
      ),
    });
  });

  test("with no listener anywhere, the console names it", async () => {
    const message = page.waitForEvent("console", (each) => each.text().includes("absent"));
    await page.evaluate(async () => {
      const { content } = kit.play({ assets: { absent: ["sound", "absent.wav"] } }).game;
      await kit.mount({ game: kit.createGame(content) });
    });
    expect((await message).text()).toMatch(/^Reflectory: Asset "absent": absent.wav could not/);
  });
});
