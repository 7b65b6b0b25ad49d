import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { page, useHost } from "./support.js";

useHost();

describe("the loop", () => {
  // The page's clock stands still, as in a long frame, until `pass` moves it.
  beforeEach(() =>
    page.evaluate(async () => {
      let now = performance.now() + 1e9;
      performance.now = () => now;
      const scene = { entities: [kit.entity("player", new kit.Recorder())] };
      globalThis.stage = await kit.mount(scene, { paused: false });
      globalThis.steps = () => stage.game.world.all(kit.Recorder)[0].steps;
      globalThis.pass = (elapsed) => {
        now += elapsed;
        return new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      };
      await pass(0);
    }),
  );
  afterEach(() =>
    page.evaluate(() => {
      stage.host.dispose();
      delete performance.now;
    }),
  );

  test("a slow frame is made up in fixed steps, but not a pause or a long stall", async () => {
    const seen = await page.evaluate(async () => {
      const after = async (elapsed) => (await pass(elapsed), stage.game.world.time);
      const times = [await after(15), await after(490)];
      stage.host.paused = true;
      times.push(await after(500));
      stage.host.paused = false;
      times.push(await after(0), await after(60_000));
      stage.game.load();
      times.push(await after(16));
      return { times, elapsed: steps()[0].elapsed };
    });
    expect(seen).toEqual({ times: [0, 496, 496, 496, 496 + 992, 16], elapsed: 16 });
  });

  test("no press is lost between steps, and those in a text box or a pause are not the game's", async () => {
    await page.keyboard.press("e");
    await page.keyboard.press("e");
    await page.keyboard.down("w");
    await page.keyboard.down("w");
    await page.evaluate(() => pass(49));
    await page.locator("input").focus();
    await page.keyboard.up("w");
    await page.keyboard.press("x");
    await page.locator("input").blur();
    await page.evaluate(() => pass(16).then(() => (stage.host.paused = true)));
    await page.keyboard.press("p");
    const seen = await page.evaluate(async () => {
      stage.host.paused = false;
      await pass(0);
      await pass(17);
      return steps().map(({ held, pressed }) => `${held.toSorted()}/${pressed}`);
    });
    expect(seen).toEqual(["KeyE/KeyE", "KeyE,KeyW/KeyE,KeyW", "KeyW/", "/", "/"]);
  });

  test("a key is held for the steps that it was down in, and until the page loses the focus", async () => {
    const seen = await page.evaluate(async () => {
      const send = (event, after) => {
        Object.defineProperty(event, "timeStamp", { value: performance.now() + after });
        window.dispatchEvent(event);
      };
      send(new KeyboardEvent("keydown", { code: "KeyA" }), 20);
      send(new KeyboardEvent("keyup", { code: "KeyA" }), 70);
      send(new KeyboardEvent("keydown", { code: "KeyD" }), 90);
      send(new Event("blur"), 120);
      await pass(130);
      return steps().map(({ held }) => held.join());
    });
    expect(seen).toEqual(["", "KeyA", "KeyA", "KeyA", "", "KeyD", "KeyD", ""]);
  });

  test("the canvas follows its element and the pixel ratio, and misuse is refused", async () => {
    const seen = await page.evaluate(() => {
      const { host, game } = stage;
      const main = document.querySelector("main");
      main.style.cssText = "width:300px;height:200px";
      host.pixelRatio = 0.5;
      host.draw();
      const { width, height, clientWidth } = host.renderer.domElement;
      const refusals = [() => (host.pixelRatio = 0), () => kit.mountGame(main, game)].map((act) => {
        try {
          return act();
        } catch (error) {
          return error.message;
        }
      });
      return [width, height, clientWidth, host.camera.right, ...refusals];
    });
    const mountedTwice = "This game is mounted already. Dispose of that host first";
    expect(seen).toEqual([150, 100, 300, 3, "pixelRatio: It cannot be 0", mountedTwice]);
  });
});
