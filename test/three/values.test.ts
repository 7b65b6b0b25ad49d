import { build } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { createHostProject, near, page, useHost } from "./support.js";

useHost();

test("the inspector edits the types of three.js with fitting widgets", async () => {
  await page.evaluate(() => {
    globalThis.values = new kit.Values();
    globalThis.inspector = kit.inspect(values);
  });
  const entries = {
    "Three y": "7",
    "Turn y": "90",
    "Radians z": "2",
    "W y": "5",
    "W w": "6",
    Tint: "#ff8033",
  };
  for (const [name, text] of Object.entries(entries)) {
    const box = page.getByRole(name === "Tint" ? "textbox" : "spinbutton", { name, exact: true });
    await box.fill(text);
    await box.press("Enter");
  }
  const seen = await page.evaluate(() => {
    inspector.destroy();
    const { three, turn, angles, large, tint } = values;
    return [three.y, turn.y, angles.z, large.elements[13], large.elements[15], tint.getHex()];
  });
  expect(seen).toEqual(near([7, Math.SQRT1_2, 2, 5, 6, 0xff8033]));
});

describe("in Node, from the built package", () => {
  let api, project;
  beforeAll(async () => {
    project = await createHostProject();
    project.write({
      "entry.js": `export * from "reflectory";
        export * from "reflectory/world";
        export * from "reflectory/three";
        export * from "./game.js";
        export { registry } from "./generated/index.js";`,
    });
    api = await project.load("entry.js");
  });

  test("the types of three.js come back from JSON, binary and clone", () => {
    const { registry } = api;
    const values = new api.Values();
    values.turn.set(0.5, -0.5, 0.5, 0.5);
    values.angles.set(0.1, 0.2, 7, "ZXY");
    values.small.set(1, 2, 3, 4, 5, 6, 7, 8, 9);
    values.large.makePerspective(-1, 2, 3, -4, 5, 6);
    values.tint.setRGB(0.001, 0.3, 4);
    values.path.push(values.three.clone());
    const text = api.toJson(registry, values);
    const copies = [
      api.fromJson(registry, text),
      api.fromBinary(registry, api.toBinary(registry, values)),
      api.clone(registry, values),
    ];
    for (const copy of copies) {
      expect({ ...copy, tint: null }).toEqual({ ...values, tint: null });
      expect(copy.large).not.toBe(values.large);
      expect([...copy.tint]).toEqual(near([...values.tint], 1e-10));
      expect(api.toJson(registry, copy)).toBe(text);
    }
  });

  test("a colour is saved as sRGB, and no digit drifts", () => {
    const data = JSON.parse(api.toJson(api.registry, new api.Values()));
    const again = (tint) => {
      data.objects[0].tint = tint;
      const loaded = api.fromJson(api.registry, JSON.stringify(data));
      return [loaded.tint, JSON.parse(api.toJson(api.registry, loaded)).objects[0].tint];
    };
    expect(again([1, 0.5, 0.2])[0].getHexString()).toBe("ff8033");
    expect(again([1, 0.5, 0.2])[1]).toEqual([1, 0.5, 0.2]);
    for (let byte = 0; byte < 256; byte++) {
      const [, written] = again([byte / 255, byte / 100, Math.sqrt(byte) / 16]);
      expect(again(written)[1]).toEqual(written);
    }
  });

  test("they have request types, and Limon's flat form", () => {
    const parameters = api.getParameters(api.registry, new api.Values());
    expect(parameters.map(({ requestType }) => requestType).join(" ")).toBe(
      "VECTOR COORDINATE COORDINATE ROTATION VALUE VALUE VALUE COLOR LIST",
    );
    const vectors = parameters.slice(1, 4);
    const flat = api.toGenericParameters(vectors);
    expect(flat.map(({ value }) => `${value}`)).toEqual(["1,2,3,0", "1,2,3,4", "0,0,0,1"]);
    expect(api.fromGenericParameters(flat, vectors)).toEqual(vectors);
  });

  test("a bundle that uses only them has none of the rest of the host", async () => {
    project.write({
      "only.js": `import "reflectory/three"; export { registry } from "./generated/index.js";`,
    });
    const { metafile } = await build({
      absWorkingDir: project.root,
      entryPoints: ["only.js"],
      bundle: true,
      format: "esm",
      metafile: true,
      write: false,
      logLevel: "silent",
    });
    const files = Object.keys(Object.values(metafile.outputs)[0]!.inputs);
    const host = files.filter((file) => /integrations\/three\/|three\/examples\//.test(file));
    expect(host.some((file) => file.endsWith("/values/value-types.js"))).toBe(true);
    expect(host.filter((file) => !/\/values\/|three\/index\.js$/.test(file))).toEqual([]);
  });

  test("animation and sound work without a host, where what is not looped takes no time", () => {
    const drafts = api.editContent(api.registry);
    drafts.create("level", new api.Scene());
    const game = api.createGame(drafts.open());
    const world = game.load();
    const entity = world.add(new api.Entity());
    entity.add(new api.Model()).asset = "guard";
    const media = api.mediaOf(entity);
    media.setModelAnimation(entity, "idle");
    media.setModelAnimationWithBlend(entity, "bow", false, 10);
    const hum = media.attachSoundToObjectAndPlay(entity, "hum", true);
    for (let count = 0; count < 100; count++) {
      media.playSound("click", api.Vec3.ZERO, true, false);
      world.step();
    }
    expect(media.getModelAnimationName(entity)).toBe("bow");
    expect(media.getModelAnimationFinished(entity)).toBe(true);
    expect([media.isSoundPlaying(hum), media.isSoundPlaying(hum + 100)]).toEqual([true, false]);
    expect(game.saveAsJson().match(/"click"/g)).toHaveLength(1);
    const restored = game.restore(game.save());
    expect(api.mediaOf(restored).isSoundPlaying(hum)).toBe(true);
    restored.destroy(restored.entities[0]);
    expect(api.mediaOf(game.restore(game.save())).isSoundPlaying(hum)).toBe(false);
  });
});
