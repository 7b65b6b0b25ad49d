// Live code, and all the ways in which work could be lost.
import { beforeEach, expect, test } from "vitest";
import { step } from "../support/step.js";
import { eventually, fixture, gameProject, panelModel, sceneText, useEditor } from "./support.js";

const GHOST = { $type: "Ghost", moans: "<b>boo</b>" };
const hall = (height: number): string =>
  sceneText("hall", { Gate: [{ $type: "Door", height }, GHOST], Wall: [] });
const BROKEN = `{ "reflectory": 1, "objects": [`;
const COMMENTED = `// By hand.\n${sceneText("notes", { Desk: [] })}`;

const CONTENT = {
  "content/hall.json": hall(2),
  "content/broken.json": BROKEN,
  "content/notes.json": COMMENTED,
  "content/under/level-2.json": sceneText("cave", { Exit: [{ $type: "Door", leadsTo: "hall" }] }),
  "content/odd.json": sceneText("odd", {
    Cube: [{ $type: "reflectory:Sprite", size: "large" }, { $type: "Key" }],
  }),
};
const project = gameProject(CONTENT);

// This hook comes before those of `useEditor`, so that each test's tab opens on the first files.
beforeEach(() => {
  for (const name of Object.keys(project.snapshot("content"))) project.remove(`content/${name}`);
  project.write(CONTENT);
  if (project.read("game.ts") !== fixture("game.ts"))
    project.write({ "game.ts": fixture("game.ts") });
});
const session = useEditor(project);

const height = () => eventually(() => session.ui.field("Door", "Height").inputValue());
const setHeight = (value: string) => session.ui.type(session.ui.field("Door", "Height"), value);

async function selectGate(): Promise<void> {
  await session.ui.menu("File", "Open…");
  await session.ui.pick("hall");
  await session.ui.entity("Gate").click();
}

test("files written by hand lose nothing", async () => {
  const { ui } = session;

  await step("opening and saving with no edit changes no byte", async () => {
    const before = project.snapshot("content");
    await selectGate();
    await ui.button("Save").click();
    await ui.page.getByText("Everything is saved.").waitFor();
    expect(project.snapshot("content")).toEqual(before);
  });

  await step("a broken document shows its error, and its file is never written over", async () => {
    await ui.tab("Problems");
    await ui.panel("Problems").getByText("broken.json").waitFor();
    await ui.menu("File", "New scene…");
    await ui.name("broken");
    await ui.save();
    expect(project.read("content/broken.json")).toBe(BROKEN);
    expect(project.exists("content/broken-2.json")).toBe(true);

    // One with values of the wrong types opens, and its problems lead to it.
    await ui.panel("Problems").getByText(`"large"`).click();
    await ui.entity("Cube").waitFor();
  });

  await step("data of an unknown class is shown as text, and kept", async () => {
    await selectGate();
    expect(await ui.section("Ghost").innerText()).toContain(`moans: "<b>boo</b>"`);
    expect(await ui.section("Ghost").locator("input").count()).toBe(0);
    await setHeight("3");
    await ui.save();
    expect(JSON.parse(project.read("content/hall.json")).objects).toContainEqual({
      $id: "Gate1",
      ...GHOST,
    });
  });
});

test("unsaved work outlasts changes to the code, a crash and changes on disk", async () => {
  await step("a new field appears, with the selection, unsaved edits and undo kept", async () => {
    const { ui } = session;
    await selectGate();
    await setHeight("3");
    await ui.save();
    await setHeight("4");
    const field = "export class Door {\n  @persistent speed = 1.5;";
    project.write({ "game.ts": fixture("game.ts").replace("export class Door {", field) });
    await eventually(() => ui.field("Door", "Speed").inputValue()).toBe("1.5");
    await height().toBe("4");
    await ui.menu("Edit", "Undo change height");
    await height().toBe("3");
    await ui.menu("Edit", "Redo change height");
    expect(session.errors).toEqual([]);
  });

  await step("a broken class shows its error, and edits outlast it and a reload", async () => {
    const { ui } = session;
    const sound = project.read("game.ts");
    project.write({ "game.ts": sound.replace("speed = 1.5", "speed = Symbol()") });
    await ui.page.locator("vite-error-overlay").getByText("`speed` is a symbol").first().waitFor();
    await ui.page.reload();
    await ui.page.getByText("The project cannot be opened").waitFor();
    await ui.page.locator("vite-error-overlay").waitFor({ state: "attached" });
    project.write({ "game.ts": sound });
    await height().toBe("4");
    await ui.unsaved().waitFor();
  });

  await step("unsaved work survives a crash of the tab", async () => {
    const { page } = session.ui;
    await setHeight("5");
    // A read of the journal is answered after the writes before it.
    await page.evaluate(async () => {
      const [{ name }] = (await indexedDB.databases()) as [{ name: string }];
      const done = <T>(request: IDBRequest<T>) =>
        new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open(name));
      await done(database.transaction("entries").objectStore("entries").count());
    });
    const crashed = page.waitForEvent("crash");
    (await page.context().newCDPSession(page)).send("Page.crash").catch(() => {});
    await crashed;
    await session.openTab();
    await session.ui.entity("Gate").click();
    await height().toBe("5");
  });

  await step("a file that changed on disk is never overwritten without asking", async () => {
    const { ui } = session;
    project.write({ "content/hall.json": hall(6) });
    await ui.button("Save").click();
    await ui.answer("Cancel");
    expect(project.read("content/hall.json")).toBe(hall(6));
    await height().toBe("5");

    await ui.button("Save").click();
    await ui.answer("Keep mine");
    await ui.unsaved().waitFor({ state: "detached" });
    expect(project.read("content/hall.json")).toContain(`"height": 5`);

    await setHeight("7");
    project.write({ "content/hall.json": hall(8) });
    await ui.button("Save").click();
    await ui.answer("Take the file's");
    await height().toBe("8");
  });

  await step("a saved document follows its file", async () => {
    project.write({ "content/hall.json": hall(10) });
    await height().toBe("10");
    expect(await session.ui.unsaved().count()).toBe(0);
  });

  await step("a field that is taken out of the class disappears", async () => {
    project.write({ "game.ts": fixture("game.ts") });
    await session.ui.field("Door", "Speed").waitFor({ state: "detached" });
    await height().toBe("10");
  });
}, 300_000);

test("documents and resources are rearranged without loss", async () => {
  const { ui } = session;

  await step("what is cut and pasted is still what others refer to", async () => {
    await selectGate();
    await ui.page.keyboard.press("Control+x");
    await ui.page.keyboard.press("Control+v");
    await eventually(ui.entities).toEqual(["Wall", "Gate"]);
    await ui.save();
    expect(project.read("content/hall.json")).toContain(`"$id": "Gate0"`);
  });

  await step("a rename takes no name that differs only in case, and keeps the folder", async () => {
    await ui.tab("Scenes");
    await ui.contextMenu(ui.tile("cave"), "Rename…");
    await ui.name("HALL");
    await ui.page.getByRole("dialog").getByText("has this name already").waitFor();
    await ui.name("grotto");
    // It has no file to go back to, and its old one is about to be deleted.
    await ui.tile("grotto").click({ button: "right" });
    expect(await ui.page.getByRole("menuitem", { name: "Discard" }).isDisabled()).toBe(true);
    await ui.page.keyboard.press("Escape");
    await ui.save();
    expect(project.exists("content/under/grotto.json")).toBe(true);
    await ui.page.keyboard.press("Control+z");
    await ui.unsaved().waitFor();
    await ui.save();
    expect(project.exists("content/under/level-2.json")).toBe(true);
  });

  await step("deleting a document asks first, and names those that use it", async () => {
    await ui.tile("hall").press("Delete");
    expect(await ui.page.getByRole("dialog").getByRole("listitem").allInnerTexts()).toEqual([
      "cave",
    ]);
    await ui.answer("Cancel");
    expect(await ui.unsaved().count()).toBe(0);
  });

  await step("a dropped file is refused if it would be read as a document", async () => {
    const files = { "hall.json": hall(1), "cut.json": "{", "fine.json": "{}" };
    await ui.dropFiles(
      ui.panel("Viewport"),
      Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]),
    );
    await ui.page
      .getByRole("alert")
      .getByText(/hall.json was not[^]*cut.json was not/)
      .click();
    expect(Object.keys(files).filter((name) => project.exists(`content/assets/${name}`))).toEqual([
      "fine.json",
    ]);
  });

  await step("a resource is not replaced by a file of another type", async () => {
    await ui.dropFiles(ui.panel("Viewport"), [["slab.gltf", panelModel()]]);
    await ui.tab("Resources");
    await ui.tile("slab").click();
    const chooser = ui.page.waitForEvent("filechooser");
    await ui.button("Use another file…").click();
    await (
      await chooser
    ).setFiles({ name: "a.wav", mimeType: "audio/wav", buffer: Buffer.from("x") });
    await ui.page.getByRole("alert").getByText("a.wav is no model").click();
    expect(project.exists("content/assets/a.wav")).toBe(false);
  });

  await step("a dialog keeps Ctrl+S from the browser, and no file is named aux", async () => {
    await ui.menu("File", "New scene…");
    const isPassedOn = await ui.page.getByRole("dialog").evaluate((dialog) => {
      const init = { key: "s", code: "KeyS", ctrlKey: true, bubbles: true, cancelable: true };
      return dialog.dispatchEvent(new KeyboardEvent("keydown", init));
    });
    expect(isPassedOn).toBe(false);
    await ui.name("aux");
    await ui.save();
    expect(project.exists("content/aux-.json")).toBe(true);
  });
});

test("an edit that would drop comments stays unsaved, and follows the designer to a new tab", async () => {
  await step("saving asks before it drops comments", async () => {
    const { ui } = session;
    await ui.menu("File", "Open…");
    await ui.pick("notes");
    await ui.create("Light", "Lamp");
    await ui.button("Save").click();
    await ui.answer("Cancel");
    expect(project.read("content/notes.json")).toBe(COMMENTED);
  });

  await step("a second tab takes the unsaved work over from the first", async () => {
    const first = session.ui.page;
    await session.openTab();
    await session.ui.entity("Lamp").waitFor();
    await first.getByText("Open in another tab").waitFor();
  });
});
