import { expect, test } from "vitest";
import { step } from "../support/step.js";
import { documentText } from "./document.js";
import {
  eventually,
  fixture,
  gameProject,
  keepPictures,
  panelModel,
  useEditor,
} from "./support.js";

const ENTITY = "reflectory:Entity";

const links = (...ids: string[]) => ids.map(($ref) => ({ $ref }));

/** An entity that is named by its id, and its components. */
function entity(name: string, fields: object, ...parts: object[]) {
  const rows = parts.map((part, at) => ({ $id: name + at, ...part }));
  const components = links(...rows.map(({ $id }) => $id));
  return [{ $id: name, $type: ENTITY, name, components, ...fields }, ...rows];
}

const STAGES = `
@postProcess
export class Faulty {
  @persistent fails = false;
  renderFrame(): void {
    if (this.fails) throw new Error("No lens");
  }
}

@postProcess
export class Loud {
  constructor() {
    document.title = "Built";
  }
}`;
const paint = { $ref: "m", $document: "paint" };
const slab = { $type: "reflectory:Model", asset: "slab", material: paint };
const assets = {
  slab: { name: "slab", type: "model", location: "slab.gltf" },
  flag: { name: "flag", type: "texture", location: "flag.svg" },
};
const project = gameProject({
  "game.ts": fixture("game.ts") + STAGES,
  "content/slab.gltf": panelModel(),
  "content/flag.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path fill="#0f0" d="M0 0h1v1H0z"/></svg>`,
  "content/assets.json": documentText("assets", [
    { $id: "a", $type: "reflectory:AssetManifest", assets },
  ]),
  "content/paint.json": documentText("paint", [{ $id: "m", $type: "Paint" }]),
  "content/wall.json": documentText("wall", [
    { $id: "p", $type: "reflectory:Prefab", root: { $ref: "Wall" } },
    ...entity("Wall", {}, slab),
  ]),
  "content/look.json": documentText("look", [
    { $id: "p", $type: "reflectory:Pipeline", stages: links("tint", "faulty") },
    { $id: "tint", $type: "Tint", strength: 1 },
    { $id: "faulty", $type: "Faulty" },
  ]),
  "content/loud.json": documentText("loud", [
    { $id: "p", $type: "reflectory:Pipeline", stages: links("loud") },
    { $id: "loud", $type: "Loud" },
  ]),
  "content/settings.json": documentText("settings", [
    { $id: "s", $type: "reflectory:GameSettings", pipeline: { $ref: "p", $document: "loud" } },
  ]),
  "content/yard.json": documentText("yard", [
    {
      $id: "scene",
      $type: "reflectory:Scene",
      background: [0, 0, 0, 1],
      pipeline: { $ref: "p", $document: "look" },
      entities: links("Spawn", "Twin", "Hidden", "Screen", "Flag", "Mirror"),
    },
    ...entity("Spawn", { position: [0, 3, 0] }),
    ...entity("Twin", { position: [0, 3, 0] }),
    ...entity("Hidden", { position: [2, 3, -2] }),
    ...entity("Screen", { position: [2, 2, 0] }, slab),
    ...entity("Flag", { position: [-2, 3, 0] }, { $type: "reflectory:Sprite", asset: "flag" }),
    ...entity("Mirror", { position: [0, 1, 0], scale: [-1, 1, 1], children: links("Sign") }),
    ...entity(
      "Sign",
      { position: [0, 2, 1] },
      { $type: "reflectory:GuiText", text: "<b>Keep out" },
    ),
  ]),
});
const session = useEditor(project);

const canvas = () => session.ui.panel("Viewport").locator("> canvas");
const valueOf = (field: string, section = "Entity") =>
  eventually(() => session.ui.field(section, field).inputValue());

/** The camera is at 0, 3, 10 and looks along -z. This is where it shows a point, from the canvas's corner. */
async function positionOf(x: number, y: number, z = 0) {
  const { width, height } = (await canvas().boundingBox())!;
  const scale = height / 2 / Math.tan((25 * Math.PI) / 180) / (10 - z);
  return { x: width / 2 + x * scale, y: height / 2 - (y - 3) * scale };
}

function pixelOf(element: HTMLCanvasElement, { x, y }: { x: number; y: number }): number[] {
  const context = new OffscreenCanvas(1, 1).getContext("2d")!;
  context.drawImage(element, -Math.floor(x), -Math.floor(y));
  return [...context.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
}

const colorAt = (x: number, y: number, z = 0) =>
  eventually(async () => canvas().evaluate(pixelOf, await positionOf(x, y, z)));

test("the viewport shows and picks what a level has", async () => {
  const { ui } = session;
  const { page } = ui;
  const click = async (x: number, y: number, z = 0) =>
    canvas().click({ position: await positionOf(x, y, z) });
  const MARKER = [0xb7, 0xc0, 0xd4];

  await step(
    "a rotation reads back after a reload, and is set for two as it is typed",
    async () => {
      await ui.entity("Spawn").click();
      await ui.type(ui.field("Entity", "Rotation y"), "130");
      await ui.save();
      // From the reload on, the canvas keeps its picture to be read, and the camera is at a known place.
      await page.addInitScript(keepPictures);
      await page.addInitScript(() => {
        const key = Object.keys(localStorage).find((each) => each.endsWith("-focus"))!;
        localStorage.setItem(key.replace(/focus$/, "camera-yard"), "[0, 3, 10, 0, 3, 0]");
      });
      await page.reload();
      for (const [axis, angle] of Object.entries({ x: "0", y: "130", z: "0" })) {
        await valueOf(`Rotation ${axis}`).toBe(angle);
      }
      await ui.entity("Twin").click({ modifiers: ["Control"] });
      await ui.type(ui.field("2 entities", "Rotation y"), "45");
      for (const [axis, angle] of Object.entries({ x: "0", y: "45", z: "0" })) {
        await valueOf(`Rotation ${axis}`, "2 entities").toBe(angle);
      }
    },
  );

  await step("an SVG is drawn, and GUI text is shown as text while it is active", async () => {
    await colorAt(-2, 3).toEqual([0, 255, 0]);
    const text = ui.panel("Viewport").getByText("<b>Keep out");
    await text.waitFor();
    await ui.entity("Mirror").click();
    await ui.field("Entity", "Active").uncheck();
    await text.waitFor({ state: "detached" });
  });

  await step("an entity without a shape has a marker, which a model hides", async () => {
    await colorAt(0, 3).toEqual(MARKER);
    await colorAt(0, 1).not.toEqual(MARKER);
    await colorAt(2, 3, -2).not.toEqual(MARKER);
    await click(2, 3, -2);
    await valueOf("Name").toBe("Screen");
    await click(0, 3);
    await valueOf("Name").toBe("Spawn");
    await click(0, 3);
    await valueOf("Name").toBe("Twin");
    await ui.type(ui.field("Entity", "Position y"), "5");
    await ui.entity("Screen").click();
    await colorAt(0, 5).toEqual(MARKER);
  });

  await step("the pipeline draws on request, under the markers, and follows edits", async () => {
    await ui.entity("Mirror").click();
    await ui.button("Draw with the pipeline").click();
    await colorAt(-2, 3).toEqual([255, 0, 0]);
    await colorAt(0, 5).toEqual(MARKER);
    await colorAt(2, 3, -2).toEqual([255, 0, 0]);
    await ui.tab("Pipelines");
    await ui.tile("look").click();
    const inspector = ui.panel("Inspector");
    await ui.type(
      inspector
        .getByRole("textbox", { name: "Strength" })
        .or(inspector.getByRole("spinbutton", { name: "Strength" })),
      "0.5",
    );
    await colorAt(-2, 3).toEqual([188, 188, 0]);
    await inspector.getByLabel("Fails", { exact: true }).check();
    await page
      .getByText(/Faulty.*No lens/)
      .first()
      .waitFor();
    await ui.button("Draw with the pipeline").click();
    await colorAt(-2, 3).toEqual([0, 255, 0]);
  });

  await step("a prefab's thumbnail follows its material", async () => {
    const isBlue = async () => {
      const [red, , blue] = await ui
        .tile("wall")
        .locator("canvas")
        .evaluate(pixelOf, { x: 96, y: 96 });
      return red === blue ? undefined : blue! > red!;
    };
    await ui.tab("Prefabs");
    await eventually(isBlue).toBe(false);
    await ui.tab("Materials");
    await ui.tile("paint").click();
    await ui.type(ui.panel("Inspector").getByLabel("Color", { exact: true }).last(), "#0000ff");
    await ui.tab("Prefabs");
    await eventually(isBlue).toBe(true);
    await page.keyboard.press("Control+z");
    await eventually(isBlue).toBe(false);
  });

  await step(
    "under a mirrored parent the gizmo turns an entity the way it is dragged",
    async () => {
      await ui.entity("Mirror").click();
      await ui.field("Entity", "Active").check();
      const turn = async (name: string) => {
        await page.getByLabel("Search entities").fill(name);
        await ui.entity(name).click();
        await ui.type(ui.field("Entity", "Rotation y"), "0");
        await ui.button("Rotate").click();
        const { x, y, width, height } = (await canvas().boundingBox())!;
        const [middle, radius] = [[x + width / 2, y + height / 2] as const, height * 0.178];
        await page.mouse.move(middle[0], middle[1] - radius, { steps: 2 });
        await page.mouse.down();
        await page.mouse.move(middle[0] + radius, middle[1], { steps: 2 });
        await page.mouse.up();
        await valueOf("Rotation z").not.toBe("0");
        return Number(await ui.field("Entity", "Rotation z").inputValue());
      };
      const plain = await turn("Spawn");
      expect(await turn("Sign")).toBeCloseTo(-plain, 0);
    },
  );

  await step("the build has the SVG", async () => {
    await ui.button("Build").click();
    await page.getByRole("status").getByText("2 resources built").waitFor();
    expect(Object.values(project.snapshot("build"))).toContain(project.read("content/flag.svg"));
  });

  await step(
    "a prefab has the game's pipeline, whose stage with side effects is not built",
    async () => {
      await ui.tile("wall").dblclick();
      await ui.button("Draw with the pipeline").click();
      await ui.panel("Viewport").getByText("Loud has side effects, so only Play runs it").waitFor();
      expect(await page.title()).not.toBe("Built");
    },
  );

  expect(session.errors).toEqual([]);
});
