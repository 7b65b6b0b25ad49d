import { expect, test } from "vitest";
import { step } from "../support/step.js";
import { eventually, gameProject, panelModel, useEditor } from "./support.js";

const project = gameProject();
const session = useEditor(project);

/** A step, which fails on any uncaught error in the page. */
const cleanStep = (name: string, action: () => Promise<void>) =>
  step(name, async () => {
    await action();
    expect(session.errors).toEqual([]);
  });

const canvas = () => session.ui.panel("Viewport").locator("> canvas");
const valueOf = (section: string, field: string) =>
  eventually(() => session.ui.field(section, field).inputValue());
const press = (keys: string) => session.ui.page.keyboard.press(keys);

async function place(x: number, y: number, z: number): Promise<void> {
  for (const [axis, value] of Object.entries({ x, y, z })) {
    await session.ui.type(session.ui.field("Entity", `Position ${axis}`), String(value));
  }
}

test("a designer makes a level through the interface alone", async () => {
  const { ui } = session;

  await cleanStep("a new scene gets a door from an imported model", async () => {
    await ui.menu("File", "New scene…");
    await ui.name("yard");
    await ui.unsaved().waitFor();
    await ui.dropFiles(ui.panel("Resources"), [["slab.gltf", panelModel()]]);
    await ui.tile("slab").dragTo(canvas());
    await press("F2");
    await ui.type(ui.page.getByLabel("New name"), "Door");
    await place(0, 0, 0);
    await ui.addComponent("door");
    await valueOf("Model", "Asset").toBe("slab");
    expect(await ui.entities()).toEqual(["Camera", "Sun", "Door"]);
    expect(project.exists("content/assets/slab.gltf")).toBe(true);
  });

  await cleanStep("gizmos move, scale and turn what is picked, a drag to an undo", async () => {
    await place(0, 0, 0);
    await ui.button("Frame the selection").click();
    await ui.entity("Sun").click();
    await canvas().click();
    await valueOf("Entity", "Name").toBe("Door");

    // An entity without a shape is framed with its gizmo in the very middle.
    await ui.create("Empty entity", "Hero");
    await place(0, 0, 4);
    await ui.button("Frame the selection").click();
    await ui.button("Snap").click();
    const box = (await canvas().boundingBox())!;
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const drag = async ([fromX, fromY]: number[], [toX, toY]: number[]) => {
      await ui.page.mouse.move(x + fromX, y + fromY, { steps: 2 });
      await ui.page.mouse.down();
      await ui.page.mouse.move(x + toX, y + toY, { steps: 3 });
      await ui.page.mouse.up();
    };
    await drag([0, -40], [0, -170]);
    await valueOf("Entity", "Position y").toMatch(/^(0\.5|1|1\.5)$/);
    await press("Control+z");
    await valueOf("Entity", "Position y").toBe("0");

    await press("r");
    await drag([0, -40], [0, -120]);
    await valueOf("Entity", "Scale y").toMatch(/^[23]/);
    await valueOf("Entity", "Scale x").toBe("1");
    await press("Control+z");
    await press("e");
    await drag([0, -box.height * 0.178], [box.height * 0.178, 0]);
    await valueOf("Entity", "Rotation z").not.toBe("0");
    await valueOf("Entity", "Position z").toBe("4");
    await press("Control+z");
    await valueOf("Entity", "Rotation z").toBe("0");
    await valueOf("Entity", "Scale y").toBe("1");
    await press("w");
    await ui.type(ui.field("Entity", "Tag"), "player");
  });

  await cleanStep("an incomplete action is pointed at, and saved only disabled", async () => {
    await ui.create("Trigger volume", "Lever");
    await place(0, 0, 4);
    await ui.button("Add to Enter").click();
    await ui.pick("open");
    await ui.entity("Sun").click();
    await press("Control+s");
    await ui.answer("Show the field");
    await ui.field("Trigger volume", "Door").and(ui.page.locator(":focus")).waitFor();
    expect(project.exists("content/yard.json")).toBe(false);

    await press("Control+s");
    await ui.answer("Save it disabled");
    await ui.unsaved().waitFor({ state: "detached" });
    expect(project.read("content/yard.json")).toContain(`"enabled": false`);
  });

  await cleanStep("a problem leads to its field, and a drag wires the lever", async () => {
    await ui.field("Trigger volume", "Enabled").check();
    await ui.entity("Sun").click();
    await ui.tab("Problems");
    await ui
      .panel("Problems")
      .getByText("yard › Lever › Trigger volume › Open door › Door")
      .click();
    await ui.entity("Door").dragTo(ui.field("Trigger volume", "Door"));
    await valueOf("Trigger volume", "Door").toBe("Door (Door)");
    await ui.panel("Problems").getByText("No problems").waitFor();
  });

  await cleanStep("the hierarchy parents, copies, duplicates, searches and deletes", async () => {
    await ui.entity("Door").dragTo(ui.entity("Lever"));
    await ui.page.getByLabel("Search entities").fill("model");
    expect(await ui.entities()).toEqual(["Door"]);
    await ui.entity("Door").click();
    await ui.page.getByLabel("Search entities").fill("");
    expect(await ui.entity("Door").getAttribute("aria-level")).toBe("2");
    await valueOf("Entity", "Position z").toBe("-4");

    await ui.entity("Camera").click();
    await ui.entity("Sun").click({ modifiers: ["Shift"] });
    await ui.type(ui.field("2 entities", "Tag"), "rig");
    await ui.page.getByRole("tree").focus();
    for (const keys of ["Control+c", "Control+v", "Control+d"]) await press(keys);
    await eventually(ui.entities).toHaveLength(9);
    await press("Delete");
    await eventually(ui.entities).toHaveLength(7);
    await press("Control+z");
    await press("Control+z");
    await press("Delete");
    await eventually(ui.entities).toEqual(["Camera", "Sun", "Hero", "Lever", "Door"]);
  });

  await cleanStep("components are reordered and removed", async () => {
    const order = () =>
      eventually(() =>
        ui.page.locator(".section").evaluateAll((all) => all.map((e) => e.ariaLabel)),
      );
    await ui.entity("Door").click();
    await ui.addComponent("sound");
    await ui.section("Sound").locator("> .title").dragTo(ui.section("Model").locator("> .title"));
    await order().toEqual(["Entity", "Sound", "Model", "Door"]);
    await ui.button("Actions for Sound").click();
    await ui.item("Remove");
    await order().toEqual(["Entity", "Model", "Door"]);
  });

  await cleanStep("a prefab's overrides are marked, reverted and applied", async () => {
    await ui.entity("Lever").click();
    await ui.tab("Prefabs");
    await ui.button("From selection").click();
    await ui.name("gate");
    await ui.entity("Door").click();
    await ui.type(ui.field("Door", "Height"), "3");
    await ui.button("Revert Height").click();
    await valueOf("Door", "Height").toBe("2");
    await ui.type(ui.field("Door", "Height"), "4");
    await ui.button("Apply Height to prefab").click();
    await ui.page.getByText("No overrides").waitFor();
    await ui.type(ui.field("Door", "Height"), "5");

    await ui.contextMenu(ui.tile("gate"), "Make a variant…");
    await ui.name("tall gate");
    await ui.tile("gate").dblclick();
    await ui.page.getByLabel("Search entities").fill("door");
    await ui.entity("Door").click();
    await valueOf("Door", "Height").toBe("4");
    await ui.page.getByLabel("Search entities").fill("");
    await ui.tile("tall gate").dragTo(canvas());
    await ui.page.getByRole("alert").filter({ hasText: "contains itself" }).click();
    await ui.button("Back to yard").click();
    await ui.tile("tall gate").dragTo(canvas(), { targetPosition: { x: 30, y: 300 } });
    await ui.page.getByText("1 selected of 7 entities").waitFor();
    await press("Delete");
  });

  await cleanStep("a material is made, assigned and renamed, with undo and redo", async () => {
    await ui.tab("Materials");
    await ui.button("New material").click();
    await ui.pick("paint");
    await ui.name("red");
    const preview = () =>
      ui.page
        .locator(".preview canvas")
        .evaluate((c: HTMLCanvasElement) => [
          ...c.getContext("2d")!.getImageData(96, 96, 1, 1).data,
        ]);
    await eventually(async () => (([r, , b]) => r! > b!)(await preview())).toBe(true);
    await ui.type(ui.section("Paint").getByRole("textbox").first(), "#0000ff");
    await eventually(async () => (([r, , b]) => r! < b!)(await preview())).toBe(true);

    await ui.entity("Door").click();
    await ui.tile("red").dragTo(ui.field("Model", "Material"));
    await ui.contextMenu(ui.tile("red"), "Rename…");
    await ui.name("blue");
    await valueOf("Model", "Material").toBe("blue");
    await press("Control+z");
    await valueOf("Model", "Material").toBe("red");
    await press("Control+z");
    await valueOf("Model", "Material").toBe("None");
    await press("Control+Shift+z");
    await press("Control+y");
    await valueOf("Model", "Material").toBe("blue");
  });

  await cleanStep("definitions and pipelines are edited, and a rename is followed", async () => {
    await ui.tab("Definitions");
    await ui.button("New definition").click();
    await ui.pick("key");
    await ui.name("brass key");
    await ui.type(ui.field("Key", "Teeth"), "7");
    await ui.tab("Pipelines");
    await ui.button("New pipeline").click();
    await ui.name("look");
    await ui.button("Add to Stages").click();
    await ui.type(ui.section("Pipeline").locator("input[type=text]"), "0.25");

    await ui.entity("Door").click();
    await ui.tab("Scenes");
    await ui.tile("yard").dragTo(ui.field("Door", "Leads to"));
    await ui.contextMenu(ui.tile("yard"), "Rename…");
    await ui.name("court");
    await valueOf("Door", "Leads to").toBe("court");
    await ui.save();
    expect(project.read("content/look.json")).toContain(`"strength": 0.25`);
    expect(project.read("content/brass key.json")).toContain(`"teeth": 7`);
    expect(project.exists("content/yard.json")).toBe(false);
  });

  await cleanStep("the scene reopens in its layout, and Play changes no byte", async () => {
    const saved = project.snapshot("content");
    await ui.tab("Doors");
    await ui.page.reload();
    await ui.button("Raise 1 doors").waitFor();
    await ui.menu("File", "Open…");
    await ui.pick("court");
    await ui.button("Play").click();
    await ui.page.getByText("Door rose by 5").waitFor();
    await ui.button("Stop").click();

    await ui.page.getByLabel("Search entities").fill("door");
    await ui.entity("Door").click();
    await valueOf("Entity", "Position y").toBe("0");
    await press("Control+s");
    await ui.page.getByText("Everything is saved.").waitFor();
    expect(project.snapshot("content")).toEqual(saved);
  });

  await cleanStep("a custom window edits, Save as copies, and cvars are listed", async () => {
    const original = project.read("content/court.json");
    await ui.button("Raise 1 doors").click();
    await valueOf("Door", "Height").toBe("9");
    await ui.menu("File", "Save as…");
    await ui.name("keep");
    await eventually(() => project.exists("content/keep.json")).toBe(true);
    expect(project.read("content/keep.json")).toContain(`"height": 9`);
    expect(project.read("content/court.json")).toBe(original);

    await ui.tab("Console");
    await ui.type(ui.panel("Console").locator("input"), "cvarlist");
    await ui.panel("Console").getByText("g_gravity").first().waitFor();
  });

  await cleanStep("a resource's location is changed once, and Build saves and builds", async () => {
    project.write({ "content/art/door.gltf": panelModel() });
    project.remove("content/assets/slab.gltf");
    await ui.tab("Resources");
    await ui.tile("slab").click();
    await ui.panel("Inspector").getByText("does not exist").waitFor();
    await ui.type(ui.page.getByLabel("Location"), "art/door.gltf");
    await ui.button("Build").click();
    await ui.page.getByRole("status").getByText("1 resource built").waitFor();
    expect(project.exists("build/game.bin")).toBe(true);
  });
}, 600_000);
