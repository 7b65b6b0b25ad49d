// Problems, Build and the content panels on the screen. review.test.ts has what needs no page.
import fs from "node:fs";
import { expect, test } from "vitest";
import { faultOfFile } from "../../world/authoring/file-formats.js";
import { documentOf, run } from "../evolution/commands/support.js";
import { step } from "../support/step.js";
import { eventually, fixture, gameProject, sceneText, useEditor } from "./support.js";

const mesh = fs.readFileSync(
  new URL("../../sample-game/content/assets/models/coin.glb", import.meta.url),
);
const SOURCE = `${fixture("game.ts").replace("teeth = 3;", `teeth = 3;\n  @persistent name = "";`)}
@definition({ construct: false })
export class Relic {}`;
const single = (row) => documentOf([row], { root: { $ref: "1" } });

function hall() {
  const document = JSON.parse(
    sceneText("hall", {
      Gate: [{ $type: "Door", height: "tall" }],
      Chest: [{ $type: "reflectory:Model", asset: "Gold" }],
      Lever: [{ $type: "reflectory:TriggerVolume", enter: [{ $ref: "slot" }] }],
    }),
  );
  const overrides = { gone: { type: "reflectory:Light", version: 1, fields: { intensity: 4 } } };
  document.objects[0].entities.push({ $ref: "lamp" });
  document.objects.push(
    { $id: "slot", $type: "reflectory:ActionSlot", action: { $ref: "open" } },
    { $id: "open", $type: "OpenDoor", door: { $ref: "Gate0" } },
    { $id: "lamp", $type: "reflectory:Instance", of: { $ref: "1", $document: "lamp" }, overrides },
  );
  return JSON.stringify(document);
}

const project = gameProject({
  "game.ts": SOURCE,
  "content/hall.json": hall(),
  "content/lamp.json": documentOf(
    [
      { $type: "reflectory:Prefab", root: { $ref: "2" } },
      { $type: "reflectory:Entity", name: "Lantern" },
    ],
    { root: { $ref: "1" } },
  ),
  "content/items/brass.json": single({ $type: "Key", name: "Brass" }),
  "content/materials/red.json": single({ $type: "Paint" }),
  "content/assets.json": single({
    $type: "reflectory:AssetManifest",
    assets: { m1: { name: "Gold", type: "model", location: "gold.glb" } },
  }),
  "content/gold.glb": mesh.subarray(0, 900),
});
// A stand-in for the user's code editor, which notes what it is asked to open.
fs.writeFileSync(project.path("opener"), `#!/bin/sh\necho "$@" > "$0.log"`, { mode: 0o755 });
const session = useEditor(project, {
  env: { ...process.env, LAUNCH_EDITOR: project.path("opener") },
});

const problems = () => session.ui.panel("Problems");
const lines = () =>
  problems()
    .getByRole("listitem")
    .evaluateAll((all) => all.map((line) => line.querySelector("small").textContent));
const isFocused = (box) => box.evaluate((element) => element.matches(":focus"));

test("each problem leads to its place, and Build fails on the same list", async () => {
  const { ui } = session;
  const dialog = ui.page.getByRole("dialog");
  const LOCATION = "assets › Gold › Location";

  await step("a value of the wrong type is marked, and typing the default ends that", async () => {
    await ui.tab("Problems");
    await problems().getByText("hall › Gate › Door › Height").click();
    const height = ui.field("Door", "Height");
    await eventually(() => isFocused(height)).toBe(true);
    await ui.section("Door").getByRole("alert").getByText(`the text "tall"`).waitFor();
    await ui.type(height, "2");
    await ui.section("Door").getByRole("alert").waitFor({ state: "detached" });
    await ui.menu("Edit", "Undo change height");
    await ui.button("Reset Height").click();
    await eventually(lines).toEqual([LOCATION, "hall › Lantern › Light"]);
  });

  await step("a failed build lists the errors of Problems, as links", async () => {
    await ui.button("Build").click();
    await dialog.getByText(`"gold.glb" is cut off`).waitFor();
    expect(await dialog.locator("li small").allInnerTexts()).toEqual([LOCATION]);
    await dialog.getByText(LOCATION).click();
    await eventually(() => isFocused(ui.page.getByLabel("Location"))).toBe(true);
    expect(await dialog.count()).toBe(0);
    project.write({ "content/gold.glb": mesh });
    await eventually(lines).toEqual(["hall › Lantern › Light"]);
  });

  await step("an override that has lost its part is listed, and dropped", async () => {
    await problems().getByText("hall › Lantern › Light").click();
    await ui.button("1 override").click();
    await ui.page.getByText("Light (not used)").waitFor();
    await ui.button("Drop the override").click();
    await problems().getByText("No problems").waitFor();
  });

  await step("a resource that is used by name is shown, and removing it asks", async () => {
    await ui.entity("Chest").click();
    await eventually(async () => (await ui.field("Model", "Asset").inputValue()).trim()).toBe(
      "Gold",
    );
    expect(await ui.section("Model").getByText("Missing").count()).toBe(0);
    await ui.tab("Resources");
    await ui.tile("Gold").press("Delete");
    expect(await dialog.getByRole("listitem").allInnerTexts()).toEqual(["hall"]);
    await ui.answer("Cancel");
  });

  await step("a picker tells duplicates apart", async () => {
    await ui.entity("Gate").click();
    for (let count = 0; count < 2; count++) await ui.page.keyboard.press("Control+d");
    await ui.entity("Lever").click();
    const options = ui.field("Trigger volume", "Door").locator("option");
    await eventually(async () =>
      (await options.allTextContents()).map((text) => text.trim()),
    ).toEqual(["Not set", "Gate #1 (Door)", "Gate #2 (Door)", "Gate #3 (Door)"]);
  });

  await step("a reference that is pasted out of its scene is named, and led to", async () => {
    await ui.entity("Lever").click();
    await ui.page.keyboard.press("Control+c");
    await ui.tab("Prefabs");
    await ui.tile("lamp").dblclick();
    await ui.entity("Lantern").click();
    await ui.page.keyboard.press("Control+v");
    await ui.tab("Problems");
    await problems().getByText("lamp › Lever › Trigger volume › Open door › Door").click();
    const door = ui.field("Trigger volume", "Door");
    await eventually(() => isFocused(door)).toBe(true);
    expect((await door.inputValue()).trim()).toBe("Gate #1 › Door (in hall)");
    await ui.menu("Edit", "Undo paste");
  });

  await step("a variant lists the override of its name, and is saved beside its base", async () => {
    await ui.tab("Definitions");
    await ui.contextMenu(ui.tile("brass"), "Make a variant…");
    await ui.name("iron");
    await ui.type(ui.field("Key", "Name"), "Iron");
    await ui.button("Revert the override Name").waitFor();
    await ui.save();
    expect(project.exists("content/items/iron.json")).toBe(true);
  });

  await step("what needs a deleted document keeps its name", async () => {
    await ui.tab("Prefabs");
    await ui.tile("lamp").press("Delete");
    await ui.answer("Delete");
    await ui.tab("Problems");
    await problems().getByText(`Its prefab "lamp" is missing`).click();
    await ui.panel("Inspector").getByText("lamp is missing").waitFor();
    expect([await lines(), await ui.entity("Lantern").count()]).toEqual([["hall › Lantern"], 1]);
    await ui.button("Play").click();
    await ui.page.getByRole("alert").getByText(`hall › Lantern: Its prefab "lamp"`).click();
    await ui.menu("Edit", "Undo delete lamp");
  });

  await step("an object that only the game may build stops both", async () => {
    project.write({ "content/relic.json": single({ $type: "Relic" }) });
    const message = `Only the game may build a "Relic"`;
    await problems().getByText(message).waitFor();
    expect(await run(project, "build")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(message),
    });
    project.remove("content/relic.json");
  });

  await step("a locked field that is renamed without `was` leads to the source", async () => {
    expect((await run(project, "lock")).status).toBe(0);
    project.write({ "game.ts": SOURCE.replace("teeth = 3", "bits = 3") });
    await problems()
      .getByText(/^game\.ts › line \d+$/)
      .click();
    expect(await dialog.innerText()).toMatch(/`Key\.teeth` is gone[^]*bits = 3[^]*was/);
    await ui.answer("Open in the code editor");
    await eventually(() => project.exists("opener.log") && project.read("opener.log")).toContain(
      project.path("game.ts"),
    );

    project.remove("reflectory.lock.json");
    await problems().getByText("No problems").waitFor();
  });

  await step("a picture is called damaged only if Chromium cannot decode it", async () => {
    const tried = await ui.page.evaluate(async () => {
      const canvas = new OffscreenCanvas(64, 64);
      const pixels = new Uint8ClampedArray(64 * 64 * 4).map((_, at) => (at * at) % 251);
      canvas.getContext("2d").putImageData(new ImageData(pixels, 64), 0, 0);
      const results = [];
      for (const format of ["png", "jpeg", "webp"]) {
        const whole = await canvas.convertToBlob({ type: `image/${format}` });
        for (const end of [whole.size, whole.size - 12, whole.size >> 1, 30]) {
          const cut = whole.slice(0, end);
          const decodes = await createImageBitmap(cut).then(Boolean, () => false);
          results.push({ name: `${end}.${format}`, bytes: await cut.bytes(), decodes });
        }
      }
      return results;
    });
    const passes = ({ name, bytes }) => faultOfFile("texture", name, bytes)?.level !== "damaged";
    expect(tried.map((each) => [each.name, passes(each)])).toEqual(
      tried.map(({ name, decodes }) => [name, decodes]),
    );
  });
  expect(session.errors).toEqual([]);
}, 300_000);
