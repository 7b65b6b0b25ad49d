// What the designer sees when classes and files change under unsaved work.
import { expect, test } from "vitest";
import { createProject } from "../support/project.js";
import { step } from "../support/step.js";
import { doorScene, STEPS, VERSION_1, version2, withMarkers } from "./disk-support.js";
import { eventually, useEditor } from "./support.js";

const hall = (gate: object = {}, hatch: object = {}): string =>
  JSON.stringify(
    doorScene("hall", { Gate: { millis: 2000, ...gate }, Hatch: { millis: 3000, ...hatch } }),
    null,
    2,
  );
const project = createProject({ "game.ts": VERSION_1, "content/hall.json": hall() });
const session = useEditor(project);
const stored = (id: string, file = "hall.json") =>
  JSON.parse(project.read(`content/${file}`)).objects.find(({ $id }) => $id === id);

test("unsaved work follows the files and the classes", async () => {
  const { ui } = session;
  const shown = (field: string) => eventually(() => ui.field("Door", field).inputValue());
  const set = (field: string, value: string) => ui.type(ui.field("Door", field), value);
  const notice = ui.page.locator(".disk-notices");
  const dialog = ui.page.getByRole("dialog");
  await ui.entity("Gate").click();
  await set("Label", "mine");

  await step("the history outlasts a class that is broken and mended", async () => {
    project.write({ "game.ts": VERSION_1.replace("millis = 1000", "millis = Symbol()") });
    await ui.page.locator("vite-error-overlay").waitFor({ state: "attached" });
    project.write({
      "game.ts": VERSION_1.replace("@persistent", "@persistent speed = 4; @persistent"),
    });
    await shown("Speed").toBe("4");
    expect(await ui.page.locator("vite-error-overlay").count()).toBe(0);
    await ui.menu("Edit", "Undo change label");
    await shown("Label").toBe("");
    await ui.menu("Edit", "Redo change label");
  });

  await step("the history outlasts a renamed class, and a change to the game's page", async () => {
    const write = (name: string, speed: number) =>
      project.write({
        "game.ts": `${VERSION_1.replace("@persistent", `@persistent speed = ${speed}; @persistent`)}
          @component export class ${name} {}`,
      });
    write("Lock", 5);
    await shown("Speed").toBe("5");
    write("Latch", 6);
    await shown("Speed").toBe("6");
    const renamed = `@component({ was: "Door" }) export class Portal`;
    project.write({ "game.ts": VERSION_1.replace("@component export class Door", renamed) });
    await eventually(() => ui.field("Portal", "Label").inputValue()).toBe("mine");
    project.write({ "index.html": "<p>The game</p>" });
    write("Lock", 7);
    await shown("Speed").toBe("7");
    expect(await ui.button("Undo change label").count()).toBe(1);
  });

  await step("a step with a typo is corrected, and then taken back", async () => {
    project.write({ "game.ts": version2(STEPS.typo) });
    await shown("Seconds").toBe("2000000");
    project.write({ "game.ts": version2(STEPS.right) });
    await shown("Seconds").toBe("2");
    project.write({ "game.ts": VERSION_1 });
    await shown("Millis").toBe("2000");
    await shown("Label").toBe("mine");
  });

  await step("a change on disk is announced and merged", async () => {
    project.write({ "content/hall.json": hall({ millis: 6000 }) });
    await notice
      .getByText("hall changed on disk. That is merged with your unsaved changes.")
      .waitFor();
    await shown("Millis").toBe("6000");
    await shown("Label").toBe("mine");
    await ui.button("Close", notice).click();
    await eventually(() => notice.innerText()).toBe("");
  });

  await step("a file with conflict markers is not written", async () => {
    project.write({ "content/hall.json": withMarkers(hall()) });
    await notice.getByText("hall.json has conflict markers").waitFor();
    await ui.button("Save").click();
    await ui.page.getByRole("alert").getByText("hall.json has conflict markers").waitFor();
    await ui.page.locator(".toast").click();
    expect(project.read("content/hall.json")).toBe(withMarkers(hall()));
  });

  await step("a conflict is shown by names, after a reload too, and the user chooses", async () => {
    project.write({ "content/hall.json": hall({ label: "<b>theirs</b>" }, { millis: 4000 }) });
    await ui.button("Choose…", notice).waitFor();
    await ui.page.reload();
    await ui.button("Choose…", notice).click();
    expect(await dialog.getByRole("cell").allInnerTexts()).toEqual([
      "Gate › Door › Label",
      "mine",
      "<b>theirs</b>",
    ]);
    await ui.answer("Take the file's");
    await shown("Label").toBe("<b>theirs</b>");
    await ui.menu("Edit", "Undo take hall from disk");
    await ui.button("Save").click();
    await ui.answer("Keep mine");
    await ui.unsaved().waitFor({ state: "detached" });
    expect([stored("GateDoor").label, stored("HatchDoor").millis]).toEqual(["mine", 4000]);
  });

  await step("Discard shows the file as it is now, wherever it has moved", async () => {
    await set("Label", "dropped");
    project.write({
      "content/hall.json": null,
      "content/levels/hall.json": hall({ label: "pulled" }),
    });
    await ui.button("Choose…", notice).waitFor();
    await ui.menu("File", "Discard unsaved changes");
    await shown("Label").toBe("pulled");
    await eventually(() => notice.innerText()).toBe("");
    expect(await ui.unsaved().count()).toBe(0);
  });

  await step("a save asks before it deletes the copy that an undo took away", async () => {
    await set("Label", "copied");
    await ui.menu("File", "Save as…");
    await ui.name("copy");
    await ui.unsaved().waitFor({ state: "detached" });
    await ui.menu("Edit", "Undo save as copy");
    await ui.button("Save").click();
    expect(await dialog.getByRole("listitem").innerText()).toBe("levels/copy.json");
    await ui.answer("Keep");
    await ui.unsaved().waitFor({ state: "detached" });
    expect([
      project.exists("content/hall.json"),
      stored("GateDoor", "levels/copy.json").label,
    ]).toEqual([false, "copied"]);
  });
  expect(session.errors).toEqual([]);
}, 300_000);
